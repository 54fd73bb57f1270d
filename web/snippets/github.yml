env:
  PITH_URL: $ORIGIN
  PITH_TOKEN: ${{ secrets.PITH_TOKEN }}
steps:
  - uses: actions/checkout@v4
  - run: cmake -B build -DCMAKE_C_COMPILER_LAUNCHER='pith;watch;--' -DCMAKE_CXX_COMPILER_LAUNCHER='pith;watch;--'
  - run: make -C build -k -j4
  - if: failure()
    run: pith submit --watched --wait
