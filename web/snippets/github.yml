- run: cmake -B build -G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER='pith;watch;--' && ninja -C build -k 0
- if: failure()
  run: pith submit --watched --wait
  env:
    PITH_URL: $ORIGIN
    PITH_TOKEN: ${{ secrets.PITH_TOKEN }}
