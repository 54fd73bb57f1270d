define <4 x float> @f() {
  %a = call <4 x float> @g()
  %b = fsub <4 x float> zeroinitializer, %a
  %c = call float @h()
  %d = load float, ptr null
  %e = fmul float %c, %d
  %p = insertelement <4 x float> poison, float %e, i64 0
  %q = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %p, <4 x float> %b, <4 x float> zeroinitializer)
  ret <4 x float> %q
}
declare <4 x float> @g()
declare float @h()
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>)
