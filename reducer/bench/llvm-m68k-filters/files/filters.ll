; ModuleID = 'filters.cl'
source_filename = "filters.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

%struct.layout_t = type { i32, i32, i32 }
%struct.params_t = type { float, float, float, float, float, float }

@denoise.tile = internal addrspace(3) global [20 x [20 x <4 x float>]] undef, align 16, !dbg !0
@unsharp.tile = internal addrspace(3) global [20 x [20 x <4 x float>]] undef, align 16, !dbg !39
@log_histogram.bins = internal addrspace(3) global [256 x i32] undef, align 4, !dbg !59
@bayer4 = dso_local local_unnamed_addr addrspace(2) constant [4 x [4 x float]] [[4 x float] [float 0.000000e+00, float 8.000000e+00, float 2.000000e+00, float 1.000000e+01], [4 x float] [float 1.200000e+01, float 4.000000e+00, float 1.400000e+01, float 6.000000e+00], [4 x float] [float 3.000000e+00, float 1.100000e+01, float 1.000000e+00, float 9.000000e+00], [4 x float] [float 1.500000e+01, float 7.000000e+00, float 1.300000e+01, float 5.000000e+00]], align 4, !dbg !84

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @denoise(ptr addrspace(1) nocapture noundef readonly align 16 %0, ptr addrspace(1) nocapture noundef writeonly align 16 %1, ptr nocapture noundef readonly byval(%struct.layout_t) align 4 %2, ptr nocapture noundef readonly byval(%struct.params_t) align 4 %3) local_unnamed_addr #0 !dbg !2 !kernel_arg_addr_space !102 !kernel_arg_access_qual !103 !kernel_arg_type !104 !kernel_arg_base_type !105 !kernel_arg_type_qual !106 !reqd_work_group_size !107 {
    #dbg_value(ptr addrspace(1) %0, !89, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !108)
    #dbg_value(ptr addrspace(1) %1, !90, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !108)
    #dbg_declare(ptr %2, !91, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !109)
    #dbg_declare(ptr %3, !92, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !110)
  tail call spir_func void @stage_tile(ptr addrspace(3) noundef @denoise.tile, ptr addrspace(1) noundef %0, ptr noundef nonnull byval(%struct.layout_t) align 4 %2) #8, !dbg !111
  %5 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #9, !dbg !112
  %6 = trunc i64 %5 to i32, !dbg !112
    #dbg_value(i32 %6, !93, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !108)
  %7 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #9, !dbg !113
  %8 = trunc i64 %7 to i32, !dbg !113
    #dbg_value(i32 %8, !94, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !108)
  %9 = load i32, ptr %2, align 4, !dbg !114, !tbaa !116
  %10 = icmp sgt i32 %9, %6, !dbg !114
  br i1 %10, label %11, label %30, !dbg !114

11:                                               ; preds = %4
  %12 = getelementptr inbounds i8, ptr %2, i64 4, !dbg !114
  %13 = load i32, ptr %12, align 4, !dbg !114, !tbaa !121
  %14 = icmp sgt i32 %13, %8, !dbg !114
  br i1 %14, label %15, label %30, !dbg !122

15:                                               ; preds = %11
  %16 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #9, !dbg !123
  %17 = trunc i64 %16 to i32, !dbg !123
  %18 = add i32 %17, 2, !dbg !123
  %19 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 1) #9, !dbg !124
  %20 = trunc i64 %19 to i32, !dbg !124
  %21 = add i32 %20, 2, !dbg !124
    #dbg_value(ptr addrspace(3) @denoise.tile, !125, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !136)
    #dbg_value(i32 %18, !133, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !136)
    #dbg_value(i32 %21, !134, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !136)
    #dbg_declare(ptr %3, !135, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !138)
  %22 = load float, ptr %3, align 4, !dbg !139, !tbaa !140
  %23 = tail call spir_func <4 x float> @blur_at(ptr addrspace(3) noundef @denoise.tile, i32 noundef %18, i32 noundef %21, float noundef %22) #8, !dbg !143
  %24 = getelementptr inbounds i8, ptr %2, i64 8, !dbg !144
  %25 = load i32, ptr %24, align 4, !dbg !144, !tbaa !145
  %26 = mul nsw i32 %25, %8, !dbg !144
  %27 = add nsw i32 %26, %6, !dbg !144
  %28 = sext i32 %27 to i64, !dbg !146
  %29 = getelementptr inbounds <4 x float>, ptr addrspace(1) %1, i64 %28, !dbg !146
  store <4 x float> %23, ptr addrspace(1) %29, align 16, !dbg !147, !tbaa !148
  br label %30, !dbg !146

30:                                               ; preds = %15, %11, %4
  ret void, !dbg !149
}

; Function Attrs: convergent norecurse nounwind
define internal spir_func void @stage_tile(ptr addrspace(3) nocapture noundef writeonly %0, ptr addrspace(1) nocapture noundef readonly %1, ptr nocapture noundef readonly byval(%struct.layout_t) align 4 %2) unnamed_addr #1 !dbg !150 {
    #dbg_value(ptr addrspace(3) %0, !154, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !164)
    #dbg_value(ptr addrspace(1) %1, !155, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !164)
    #dbg_declare(ptr %2, !156, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !165)
  %4 = tail call spir_func i64 @_Z12get_group_idj(i32 noundef 0) #9, !dbg !166
  %5 = trunc i64 %4 to i32, !dbg !166
  %6 = shl i32 %5, 4, !dbg !166
  %7 = add i32 %6, -2, !dbg !166
    #dbg_value(i32 %7, !157, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !164)
  %8 = tail call spir_func i64 @_Z12get_group_idj(i32 noundef 1) #9, !dbg !167
  %9 = trunc i64 %8 to i32, !dbg !167
  %10 = shl i32 %9, 4, !dbg !167
  %11 = add i32 %10, -2, !dbg !167
    #dbg_value(i32 %11, !158, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !164)
  %12 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 1) #9, !dbg !168
  %13 = trunc i64 %12 to i32, !dbg !168
    #dbg_value(i32 %13, !159, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !169)
  %14 = icmp slt i32 %13, 20, !dbg !170
  br i1 %14, label %15, label %23, !dbg !171

15:                                               ; preds = %3
  %16 = getelementptr inbounds i8, ptr %2, i64 4
  %17 = load i32, ptr %16, align 4
  %18 = shl nsw i32 %17, 1
  %19 = getelementptr inbounds i8, ptr %2, i64 8
  %20 = load i32, ptr %19, align 4
  %21 = load i32, ptr %2, align 4
  %22 = shl nsw i32 %21, 1
  br label %24, !dbg !171

23:                                               ; preds = %38, %3
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #8, !dbg !172
  ret void, !dbg !173

24:                                               ; preds = %15, %38
  %25 = phi i32 [ %13, %15 ], [ %39, %38 ]
    #dbg_value(i32 %25, !159, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !169)
  %26 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #9, !dbg !174
  %27 = trunc i64 %26 to i32, !dbg !174
    #dbg_value(i32 %27, !161, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !175)
  %28 = icmp slt i32 %27, 20, !dbg !176
  br i1 %28, label %29, label %38, !dbg !178

29:                                               ; preds = %24
  %30 = add nsw i32 %11, %25
  %31 = tail call i32 @llvm.abs.i32(i32 %30, i1 true)
  %32 = icmp slt i32 %31, %17
  %33 = sub i32 %18, %31
  %34 = add i32 %33, -2
  %35 = select i1 %32, i32 %31, i32 %34
  %36 = mul nsw i32 %35, %20
  %37 = sext i32 %25 to i64
  br label %41, !dbg !178

38:                                               ; preds = %41, %24
  %39 = add nsw i32 %25, 16, !dbg !179
    #dbg_value(i32 %39, !159, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !169)
  %40 = icmp slt i32 %25, 4, !dbg !170
  br i1 %40, label %24, label %23, !dbg !171, !llvm.loop !180

41:                                               ; preds = %29, %41
  %42 = phi i32 [ %27, %29 ], [ %55, %41 ]
    #dbg_value(i32 %42, !161, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !175)
    #dbg_value(i32 %17, !182, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !188)
    #dbg_value(i32 %31, !187, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !188)
  %43 = add nsw i32 %7, %42, !dbg !190
    #dbg_value(i32 %43, !187, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !191)
    #dbg_value(i32 %21, !182, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !191)
  %44 = tail call i32 @llvm.abs.i32(i32 %43, i1 true), !dbg !193
    #dbg_value(i32 %44, !187, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !191)
  %45 = icmp slt i32 %44, %21, !dbg !194
  %46 = sub i32 %22, %44, !dbg !195
  %47 = add i32 %46, -2, !dbg !195
  %48 = select i1 %45, i32 %44, i32 %47, !dbg !195
  %49 = add nsw i32 %48, %36, !dbg !190
  %50 = sext i32 %49 to i64, !dbg !196
  %51 = getelementptr inbounds <4 x float>, ptr addrspace(1) %1, i64 %50, !dbg !196
  %52 = load <4 x float>, ptr addrspace(1) %51, align 16, !dbg !196, !tbaa !148
  %53 = sext i32 %42 to i64, !dbg !197
  %54 = getelementptr inbounds [20 x <4 x float>], ptr addrspace(3) %0, i64 %37, i64 %53, !dbg !197
  store <4 x float> %52, ptr addrspace(3) %54, align 16, !dbg !198, !tbaa !148
  %55 = add nsw i32 %42, 16, !dbg !199
    #dbg_value(i32 %55, !161, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !175)
  %56 = icmp slt i32 %42, 4, !dbg !176
  br i1 %56, label %41, label %38, !dbg !178, !llvm.loop !200
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !202 dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !206 dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @unsharp(ptr addrspace(1) nocapture noundef readonly align 16 %0, ptr addrspace(1) nocapture noundef writeonly align 16 %1, ptr nocapture noundef readonly byval(%struct.layout_t) align 4 %2, ptr nocapture noundef readonly byval(%struct.params_t) align 4 %3) local_unnamed_addr #0 !dbg !41 !kernel_arg_addr_space !102 !kernel_arg_access_qual !103 !kernel_arg_type !104 !kernel_arg_base_type !105 !kernel_arg_type_qual !106 !reqd_work_group_size !107 {
    #dbg_value(ptr addrspace(1) %0, !43, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !207)
    #dbg_value(ptr addrspace(1) %1, !44, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !207)
    #dbg_declare(ptr %2, !45, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !208)
    #dbg_declare(ptr %3, !46, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !209)
  tail call spir_func void @stage_tile(ptr addrspace(3) noundef @unsharp.tile, ptr addrspace(1) noundef %0, ptr noundef nonnull byval(%struct.layout_t) align 4 %2) #8, !dbg !210
  %5 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #9, !dbg !211
  %6 = trunc i64 %5 to i32, !dbg !211
    #dbg_value(i32 %6, !47, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !207)
  %7 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #9, !dbg !212
  %8 = trunc i64 %7 to i32, !dbg !212
    #dbg_value(i32 %8, !49, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !207)
  %9 = load i32, ptr %2, align 4, !dbg !213, !tbaa !116
  %10 = icmp sgt i32 %9, %6, !dbg !213
  br i1 %10, label %11, label %47, !dbg !213

11:                                               ; preds = %4
  %12 = getelementptr inbounds i8, ptr %2, i64 4, !dbg !213
  %13 = load i32, ptr %12, align 4, !dbg !213, !tbaa !121
  %14 = icmp sgt i32 %13, %8, !dbg !213
  br i1 %14, label %15, label %47, !dbg !215

15:                                               ; preds = %11
  %16 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #9, !dbg !216
  %17 = trunc i64 %16 to i32, !dbg !216
  %18 = add i32 %17, 2, !dbg !216
    #dbg_value(i32 %18, !50, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !207)
  %19 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 1) #9, !dbg !217
  %20 = trunc i64 %19 to i32, !dbg !217
  %21 = add i32 %20, 2, !dbg !217
    #dbg_value(i32 %21, !51, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !207)
  %22 = sext i32 %21 to i64, !dbg !218
  %23 = sext i32 %18 to i64, !dbg !218
  %24 = getelementptr inbounds [20 x [20 x <4 x float>]], ptr addrspace(3) @unsharp.tile, i64 0, i64 %22, i64 %23, !dbg !218
  %25 = load <4 x float>, ptr addrspace(3) %24, align 16, !dbg !218, !tbaa !148
    #dbg_value(<4 x float> %25, !52, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !207)
  %26 = load float, ptr %3, align 4, !dbg !219, !tbaa !140
  %27 = tail call spir_func <4 x float> @blur_at(ptr addrspace(3) noundef @unsharp.tile, i32 noundef %18, i32 noundef %21, float noundef %26) #8, !dbg !220
  %28 = fsub <4 x float> %25, %27, !dbg !221
    #dbg_value(<4 x float> %28, !53, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !207)
  %29 = getelementptr inbounds i8, ptr %3, i64 12, !dbg !222
  %30 = load float, ptr %29, align 4, !dbg !222, !tbaa !223
    #dbg_value(<4 x float> %28, !224, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !229)
  %31 = shufflevector <4 x float> %28, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>, !dbg !231
  %32 = tail call spir_func float @_Z3dotDv3_fS_(<3 x float> noundef %31, <3 x float> noundef <float 0x3FCB367A00000000, float 0x3FE6E2EB20000000, float 0x3FB27BB300000000>) #9, !dbg !232
  %33 = tail call spir_func float @_Z4fabsf(float noundef %32) #9, !dbg !233
  %34 = tail call spir_func float @_Z10smoothstepfff(float noundef 0.000000e+00, float noundef %30, float noundef %33) #9, !dbg !234
    #dbg_value(float %34, !54, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !207)
  %35 = getelementptr inbounds i8, ptr %3, i64 8, !dbg !235
  %36 = load float, ptr %35, align 4, !dbg !235, !tbaa !236
  %37 = fmul float %34, %36, !dbg !237
  %38 = insertelement <4 x float> poison, float %37, i64 0, !dbg !238
  %39 = shufflevector <4 x float> %38, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !238
  %40 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %39, <4 x float> %28, <4 x float> %25), !dbg !239
  %41 = getelementptr inbounds i8, ptr %2, i64 8, !dbg !240
  %42 = load i32, ptr %41, align 4, !dbg !240, !tbaa !145
  %43 = mul nsw i32 %42, %8, !dbg !240
  %44 = add nsw i32 %43, %6, !dbg !240
  %45 = sext i32 %44 to i64, !dbg !241
  %46 = getelementptr inbounds <4 x float>, ptr addrspace(1) %1, i64 %45, !dbg !241
  store <4 x float> %40, ptr addrspace(1) %46, align 16, !dbg !242, !tbaa !148
  br label %47, !dbg !243

47:                                               ; preds = %4, %11, %15
  ret void, !dbg !243
}

; Function Attrs: convergent nofree norecurse nounwind memory(argmem: read)
define internal spir_func <4 x float> @blur_at(ptr addrspace(3) nocapture noundef readonly %0, i32 noundef %1, i32 noundef %2, float noundef %3) unnamed_addr #3 !dbg !244 {
    #dbg_value(ptr addrspace(3) %0, !248, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(i32 %1, !249, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(i32 %2, !250, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(float %3, !251, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(<4 x float> zeroinitializer, !252, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(float 0.000000e+00, !253, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(i32 -2, !254, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !264)
  %5 = fmul float %3, %3
    #dbg_value(<4 x float> zeroinitializer, !252, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(float 0.000000e+00, !253, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(i32 -2, !254, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !264)
  %6 = add nsw i32 %1, -2, !dbg !265
  %7 = sext i32 %6 to i64, !dbg !266
  %8 = add nsw i32 %1, -1
  %9 = sext i32 %8 to i64
  %10 = sext i32 %1 to i64
  %11 = add nsw i32 %1, 1
  %12 = sext i32 %11 to i64
  %13 = add nsw i32 %1, 2
  %14 = sext i32 %13 to i64
  br label %15, !dbg !267

15:                                               ; preds = %4, %15
  %16 = phi <4 x float> [ zeroinitializer, %4 ], [ %66, %15 ]
  %17 = phi float [ 0.000000e+00, %4 ], [ %67, %15 ]
  %18 = phi i32 [ -2, %4 ], [ %68, %15 ]
    #dbg_value(<4 x float> %16, !252, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(float %17, !253, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(i32 %18, !254, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !264)
  %19 = add nsw i32 %18, %2
  %20 = sext i32 %19 to i64
  %21 = mul nsw i32 %18, %18
    #dbg_value(<4 x float> %16, !252, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(float %17, !253, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(i32 -2, !256, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !268)
    #dbg_value(<4 x float> %16, !252, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(float %17, !253, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(i32 -2, !256, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !268)
  %22 = getelementptr inbounds [20 x <4 x float>], ptr addrspace(3) %0, i64 %20, i64 %7, !dbg !266
  %23 = load <4 x float>, ptr addrspace(3) %22, align 16, !dbg !266, !tbaa !148
    #dbg_value(<4 x float> %23, !259, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !269)
  %24 = add nuw nsw i32 %21, 4, !dbg !270
  %25 = uitofp nneg i32 %24 to float, !dbg !271
    #dbg_value(float %25, !272, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !278)
    #dbg_value(float %3, !277, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !278)
  %26 = fmul float %25, -5.000000e-01, !dbg !280
  %27 = fdiv float %26, %5, !dbg !281, !fpmath !282
  %28 = tail call spir_func float @_Z10native_expf(float noundef %27) #9, !dbg !283
    #dbg_value(float %28, !262, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !269)
  %29 = insertelement <4 x float> poison, float %28, i64 0, !dbg !284
  %30 = shufflevector <4 x float> %29, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !284
  %31 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %30, <4 x float> %23, <4 x float> %16), !dbg !285
    #dbg_value(<4 x float> %31, !252, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
  %32 = fadd float %17, %28, !dbg !286
    #dbg_value(float %32, !253, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(i32 -1, !256, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !268)
  %33 = getelementptr inbounds [20 x <4 x float>], ptr addrspace(3) %0, i64 %20, i64 %9, !dbg !266
  %34 = load <4 x float>, ptr addrspace(3) %33, align 16, !dbg !266, !tbaa !148
    #dbg_value(<4 x float> %34, !259, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !269)
  %35 = add nuw nsw i32 %21, 1, !dbg !270
  %36 = uitofp nneg i32 %35 to float, !dbg !271
    #dbg_value(float %36, !272, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !278)
  %37 = fmul float %36, -5.000000e-01, !dbg !280
  %38 = fdiv float %37, %5, !dbg !281, !fpmath !282
  %39 = tail call spir_func float @_Z10native_expf(float noundef %38) #9, !dbg !283
    #dbg_value(float %39, !262, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !269)
  %40 = insertelement <4 x float> poison, float %39, i64 0, !dbg !284
  %41 = shufflevector <4 x float> %40, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !284
  %42 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %41, <4 x float> %34, <4 x float> %31), !dbg !285
    #dbg_value(<4 x float> %42, !252, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
  %43 = fadd float %32, %39, !dbg !286
    #dbg_value(float %43, !253, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(i32 0, !256, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !268)
  %44 = getelementptr inbounds [20 x <4 x float>], ptr addrspace(3) %0, i64 %20, i64 %10, !dbg !266
  %45 = load <4 x float>, ptr addrspace(3) %44, align 16, !dbg !266, !tbaa !148
    #dbg_value(<4 x float> %45, !259, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !269)
  %46 = uitofp nneg i32 %21 to float, !dbg !271
    #dbg_value(float %46, !272, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !278)
  %47 = fmul float %46, -5.000000e-01, !dbg !280
  %48 = fdiv float %47, %5, !dbg !281, !fpmath !282
  %49 = tail call spir_func float @_Z10native_expf(float noundef %48) #9, !dbg !283
    #dbg_value(float %49, !262, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !269)
  %50 = insertelement <4 x float> poison, float %49, i64 0, !dbg !284
  %51 = shufflevector <4 x float> %50, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !284
  %52 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %51, <4 x float> %45, <4 x float> %42), !dbg !285
    #dbg_value(<4 x float> %52, !252, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
  %53 = fadd float %43, %49, !dbg !286
    #dbg_value(float %53, !253, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(i32 1, !256, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !268)
  %54 = getelementptr inbounds [20 x <4 x float>], ptr addrspace(3) %0, i64 %20, i64 %12, !dbg !266
  %55 = load <4 x float>, ptr addrspace(3) %54, align 16, !dbg !266, !tbaa !148
    #dbg_value(<4 x float> %55, !259, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !269)
    #dbg_value(float %36, !272, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !278)
  %56 = tail call spir_func float @_Z10native_expf(float noundef %38) #9, !dbg !283
    #dbg_value(float %56, !262, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !269)
  %57 = insertelement <4 x float> poison, float %56, i64 0, !dbg !284
  %58 = shufflevector <4 x float> %57, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !284
  %59 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %58, <4 x float> %55, <4 x float> %52), !dbg !285
    #dbg_value(<4 x float> %59, !252, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
  %60 = fadd float %53, %56, !dbg !286
    #dbg_value(float %60, !253, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(i32 2, !256, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !268)
  %61 = getelementptr inbounds [20 x <4 x float>], ptr addrspace(3) %0, i64 %20, i64 %14, !dbg !266
  %62 = load <4 x float>, ptr addrspace(3) %61, align 16, !dbg !266, !tbaa !148
    #dbg_value(<4 x float> %62, !259, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !269)
    #dbg_value(float %25, !272, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !278)
  %63 = tail call spir_func float @_Z10native_expf(float noundef %27) #9, !dbg !283
    #dbg_value(float %63, !262, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !269)
  %64 = insertelement <4 x float> poison, float %63, i64 0, !dbg !284
  %65 = shufflevector <4 x float> %64, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !284
  %66 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %65, <4 x float> %62, <4 x float> %59), !dbg !285
    #dbg_value(<4 x float> %66, !252, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
  %67 = fadd float %60, %63, !dbg !286
    #dbg_value(float %67, !253, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !263)
    #dbg_value(i32 3, !256, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !268)
  %68 = add nsw i32 %18, 1, !dbg !287
    #dbg_value(i32 %68, !254, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !264)
  %69 = icmp slt i32 %18, 2, !dbg !287
  br i1 %69, label %15, label %70, !dbg !267, !llvm.loop !288

70:                                               ; preds = %15
  %71 = insertelement <4 x float> poison, float %67, i64 0, !dbg !290
  %72 = shufflevector <4 x float> %71, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !290
  %73 = fdiv <4 x float> %66, %72, !dbg !291, !fpmath !282
  ret <4 x float> %73, !dbg !292
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !293 dso_local spir_func float @_Z10smoothstepfff(float noundef, float noundef, float noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !296 dso_local spir_func float @_Z4fabsf(float noundef) local_unnamed_addr #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>) #4

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @log_histogram(ptr addrspace(1) nocapture noundef readonly align 16 %0, ptr addrspace(1) noundef align 4 %1, ptr nocapture noundef readonly byval(%struct.layout_t) align 4 %2) local_unnamed_addr #0 !dbg !61 !kernel_arg_addr_space !299 !kernel_arg_access_qual !300 !kernel_arg_type !301 !kernel_arg_base_type !302 !kernel_arg_type_qual !303 {
    #dbg_value(ptr addrspace(1) %0, !68, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !304)
    #dbg_value(ptr addrspace(1) %1, !69, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !304)
    #dbg_declare(ptr %2, !70, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !305)
  %4 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 1) #9, !dbg !306
  %5 = shl i64 %4, 4, !dbg !307
  %6 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #9, !dbg !308
  %7 = add i64 %5, %6, !dbg !309
  %8 = trunc i64 %7 to i32, !dbg !306
    #dbg_value(i32 %8, !71, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !304)
    #dbg_value(i32 %8, !72, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !310)
  %9 = icmp slt i32 %8, 256, !dbg !311
  br i1 %9, label %17, label %10, !dbg !313

10:                                               ; preds = %17, %3
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #8, !dbg !314
  %11 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #9, !dbg !315
  %12 = trunc i64 %11 to i32, !dbg !315
    #dbg_value(i32 %12, !74, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !304)
  %13 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #9, !dbg !316
  %14 = trunc i64 %13 to i32, !dbg !316
    #dbg_value(i32 %14, !75, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !304)
  %15 = load i32, ptr %2, align 4, !dbg !317, !tbaa !116
  %16 = icmp sgt i32 %15, %12, !dbg !317
  br i1 %16, label %23, label %46, !dbg !317

17:                                               ; preds = %3, %17
  %18 = phi i32 [ %21, %17 ], [ %8, %3 ]
    #dbg_value(i32 %18, !72, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !310)
  %19 = sext i32 %18 to i64, !dbg !318
  %20 = getelementptr inbounds [256 x i32], ptr addrspace(3) @log_histogram.bins, i64 0, i64 %19, !dbg !318
  store i32 0, ptr addrspace(3) %20, align 4, !dbg !319, !tbaa !320
  %21 = add nsw i32 %18, 256, !dbg !321
    #dbg_value(i32 %21, !72, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !310)
  %22 = icmp slt i32 %18, 0, !dbg !311
  br i1 %22, label %17, label %10, !dbg !313, !llvm.loop !322

23:                                               ; preds = %10
  %24 = getelementptr inbounds i8, ptr %2, i64 4, !dbg !317
  %25 = load i32, ptr %24, align 4, !dbg !317, !tbaa !121
  %26 = icmp sgt i32 %25, %14, !dbg !317
  br i1 %26, label %27, label %46, !dbg !324

27:                                               ; preds = %23
  %28 = getelementptr inbounds i8, ptr %2, i64 8, !dbg !325
  %29 = load i32, ptr %28, align 4, !dbg !325, !tbaa !145
  %30 = mul nsw i32 %29, %14, !dbg !325
  %31 = add nsw i32 %30, %12, !dbg !325
  %32 = sext i32 %31 to i64, !dbg !326
  %33 = getelementptr inbounds <4 x float>, ptr addrspace(1) %0, i64 %32, !dbg !326
  %34 = load <4 x float>, ptr addrspace(1) %33, align 16, !dbg !326, !tbaa !148
    #dbg_value(<4 x float> %34, !224, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !327)
  %35 = shufflevector <4 x float> %34, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>, !dbg !329
  %36 = tail call spir_func float @_Z3dotDv3_fS_(<3 x float> noundef %35, <3 x float> noundef <float 0x3FCB367A00000000, float 0x3FE6E2EB20000000, float 0x3FB27BB300000000>) #9, !dbg !330
  %37 = tail call spir_func float @_Z4fmaxff(float noundef %36, float noundef 0x3EE4F8B580000000) #9, !dbg !331
  %38 = tail call spir_func float @_Z11native_log2f(float noundef %37) #9, !dbg !332
    #dbg_value(float %38, !76, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !333)
  %39 = fadd float %38, 1.200000e+01, !dbg !334
  %40 = fmul float %39, 1.600000e+01, !dbg !335
  %41 = fptosi float %40 to i32, !dbg !336
  %42 = tail call spir_func i32 @_Z5clampiii(i32 noundef %41, i32 noundef 0, i32 noundef 255) #9, !dbg !337
  %43 = sext i32 %42 to i64, !dbg !338
  %44 = getelementptr inbounds [256 x i32], ptr addrspace(3) @log_histogram.bins, i64 0, i64 %43, !dbg !338
  %45 = tail call spir_func i32 @_Z10atomic_incPU3AS3Vj(ptr addrspace(3) noundef %44) #8, !dbg !339
  br label %46, !dbg !340

46:                                               ; preds = %27, %23, %10
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #8, !dbg !341
    #dbg_value(i32 %8, !79, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !342)
  br i1 %9, label %48, label %47, !dbg !343

47:                                               ; preds = %57, %46
  ret void, !dbg !344

48:                                               ; preds = %46, %57
  %49 = phi i32 [ %58, %57 ], [ %8, %46 ]
    #dbg_value(i32 %49, !79, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !342)
  %50 = sext i32 %49 to i64, !dbg !345
  %51 = getelementptr inbounds [256 x i32], ptr addrspace(3) @log_histogram.bins, i64 0, i64 %50, !dbg !345
  %52 = load i32, ptr addrspace(3) %51, align 4, !dbg !345, !tbaa !320
  %53 = icmp eq i32 %52, 0, !dbg !345
  br i1 %53, label %57, label %54, !dbg !348

54:                                               ; preds = %48
  %55 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %50, !dbg !349
  %56 = tail call spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef %55, i32 noundef %52) #8, !dbg !350
  br label %57, !dbg !350

57:                                               ; preds = %48, %54
  %58 = add nsw i32 %49, 256, !dbg !351
    #dbg_value(i32 %58, !79, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !342)
  %59 = icmp slt i32 %49, 0, !dbg !352
  br i1 %59, label %48, label %47, !dbg !343, !llvm.loop !353
}

; Function Attrs: convergent nounwind
declare !dbg !355 dso_local spir_func void @_Z7barrierj(i32 noundef) local_unnamed_addr #5

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !359 dso_local spir_func float @_Z11native_log2f(float noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !360 dso_local spir_func float @_Z4fmaxff(float noundef, float noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare !dbg !361 dso_local spir_func i32 @_Z10atomic_incPU3AS3Vj(ptr addrspace(3) noundef) local_unnamed_addr #5

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !366 dso_local spir_func i32 @_Z5clampiii(i32 noundef, i32 noundef, i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare !dbg !369 dso_local spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef, i32 noundef) local_unnamed_addr #5

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define dso_local spir_kernel void @tone_map(ptr addrspace(1) nocapture noundef readonly align 16 %0, ptr addrspace(1) nocapture noundef writeonly align 4 %1, ptr nocapture noundef readonly byval(%struct.layout_t) align 4 %2, ptr nocapture noundef readonly byval(%struct.params_t) align 4 %3) local_unnamed_addr #6 !dbg !373 !kernel_arg_addr_space !102 !kernel_arg_access_qual !103 !kernel_arg_type !400 !kernel_arg_base_type !401 !kernel_arg_type_qual !106 {
    #dbg_value(ptr addrspace(1) %0, !382, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !402)
    #dbg_value(ptr addrspace(1) %1, !383, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !402)
    #dbg_declare(ptr %2, !384, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !403)
    #dbg_declare(ptr %3, !385, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !404)
  %5 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #9, !dbg !405
  %6 = trunc i64 %5 to i32, !dbg !405
    #dbg_value(i32 %6, !386, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !402)
  %7 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #9, !dbg !406
  %8 = trunc i64 %7 to i32, !dbg !406
    #dbg_value(i32 %8, !387, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !402)
  %9 = load i32, ptr %2, align 4, !dbg !407, !tbaa !116
  %10 = icmp sgt i32 %9, %6, !dbg !407
  br i1 %10, label %11, label %80, !dbg !407

11:                                               ; preds = %4
  %12 = getelementptr inbounds i8, ptr %2, i64 4, !dbg !407
  %13 = load i32, ptr %12, align 4, !dbg !407, !tbaa !121
  %14 = icmp sgt i32 %13, %8, !dbg !407
  br i1 %14, label %15, label %80, !dbg !409

15:                                               ; preds = %11
  %16 = getelementptr inbounds i8, ptr %3, i64 20, !dbg !410
  %17 = load float, ptr %16, align 4, !dbg !410, !tbaa !411
  %18 = fmul float %17, %17, !dbg !410
    #dbg_value(float %18, !388, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !402)
    #dbg_value(ptr addrspace(4) undef, !389, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !402)
  %19 = getelementptr inbounds i8, ptr %2, i64 8, !dbg !412
  %20 = load i32, ptr %19, align 4, !dbg !412, !tbaa !145
  %21 = mul nsw i32 %20, %8, !dbg !412
  %22 = add nsw i32 %21, %6, !dbg !412
  %23 = sext i32 %22 to i64, !dbg !413
  %24 = getelementptr inbounds <4 x float>, ptr addrspace(1) %0, i64 %23, !dbg !413
  %25 = load <4 x float>, ptr addrspace(1) %24, align 16, !dbg !413, !tbaa !148
  %26 = getelementptr inbounds i8, ptr %3, i64 16, !dbg !414
  %27 = load float, ptr %26, align 4, !dbg !414, !tbaa !415
  %28 = insertelement <4 x float> poison, float %27, i64 0, !dbg !416
  %29 = shufflevector <4 x float> %28, <4 x float> poison, <4 x i32> <i32 0, i32 0, i32 0, i32 poison>, !dbg !416
  %30 = fmul <4 x float> %25, %29, !dbg !417
    #dbg_value(<4 x float> %30, !396, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !402)
    #dbg_value(<4 x float> %30, !224, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !418)
  %31 = shufflevector <4 x float> %30, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>, !dbg !420
  %32 = tail call spir_func float @_Z3dotDv3_fS_(<3 x float> noundef %31, <3 x float> noundef <float 0x3FCB367A00000000, float 0x3FE6E2EB20000000, float 0x3FB27BB300000000>) #9, !dbg !421
  %33 = tail call spir_func float @_Z4fmaxff(float noundef %32, float noundef 0x3EB0C6F7A0000000) #9, !dbg !422
    #dbg_value(float %33, !397, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !402)
    #dbg_value(ptr addrspace(4) undef, !423, !DIExpression(), !436)
    #dbg_value(float %33, !429, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !436)
    #dbg_declare(ptr addrspace(4) undef, !438, !DIExpression(DW_OP_deref, DW_OP_plus_uconst, 16), !439)
  %34 = fdiv float %33, %18, !dbg !440, !fpmath !282
  %35 = fadd float %34, 1.000000e+00, !dbg !442
  %36 = fmul float %33, %35, !dbg !443
  %37 = fadd float %33, 1.000000e+00, !dbg !444
  %38 = fdiv float %36, %37, !dbg !445, !fpmath !282
    #dbg_value(float %38, !398, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !402)
  %39 = insertelement <3 x float> poison, float %38, i64 0, !dbg !446
  %40 = shufflevector <3 x float> %39, <3 x float> poison, <3 x i32> zeroinitializer, !dbg !446
  %41 = fdiv float %38, %33, !dbg !446, !fpmath !282
  %42 = insertelement <3 x float> poison, float %41, i64 0, !dbg !446
  %43 = shufflevector <3 x float> %42, <3 x float> poison, <3 x i32> zeroinitializer, !dbg !446
  %44 = fneg <3 x float> %40, !dbg !446
  %45 = tail call <3 x float> @llvm.fmuladd.v3f32(<3 x float> %31, <3 x float> %43, <3 x float> %44), !dbg !446
  %46 = tail call <3 x float> @llvm.fmuladd.v3f32(<3 x float> %45, <3 x float> <float 0x3FECCCCCC0000000, float 0x3FECCCCCC0000000, float 0x3FECCCCCC0000000>, <3 x float> %40), !dbg !446
    #dbg_value(<4 x float> poison, !396, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !402)
  %47 = extractelement <3 x float> %46, i64 0, !dbg !447
    #dbg_value(float %47, !448, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !451)
  %48 = fcmp ugt float %47, 0x3F69A5C380000000, !dbg !453
  br i1 %48, label %51, label %49, !dbg !454

49:                                               ; preds = %15
  %50 = fmul float %47, 0x4029D70A40000000, !dbg !455
  br label %54, !dbg !454

51:                                               ; preds = %15
  %52 = tail call spir_func float @_Z11native_powrff(float noundef %47, float noundef 0x3FDAAAAAA0000000) #9, !dbg !456
  %53 = tail call float @llvm.fmuladd.f32(float %52, float 0x3FF0E147A0000000, float 0xBFAC28F5C0000000), !dbg !457
  br label %54, !dbg !454

54:                                               ; preds = %49, %51
  %55 = phi float [ %50, %49 ], [ %53, %51 ], !dbg !454
  %56 = extractelement <3 x float> %46, i64 1, !dbg !458
    #dbg_value(float %56, !448, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !459)
  %57 = fcmp ugt float %56, 0x3F69A5C380000000, !dbg !461
  br i1 %57, label %60, label %58, !dbg !462

58:                                               ; preds = %54
  %59 = fmul float %56, 0x4029D70A40000000, !dbg !463
  br label %63, !dbg !462

60:                                               ; preds = %54
  %61 = tail call spir_func float @_Z11native_powrff(float noundef %56, float noundef 0x3FDAAAAAA0000000) #9, !dbg !464
  %62 = tail call float @llvm.fmuladd.f32(float %61, float 0x3FF0E147A0000000, float 0xBFAC28F5C0000000), !dbg !465
  br label %63, !dbg !462

63:                                               ; preds = %58, %60
  %64 = phi float [ %59, %58 ], [ %62, %60 ], !dbg !462
  %65 = extractelement <3 x float> %46, i64 2, !dbg !466
    #dbg_value(float %65, !448, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !467)
  %66 = fcmp ugt float %65, 0x3F69A5C380000000, !dbg !469
  br i1 %66, label %69, label %67, !dbg !470

67:                                               ; preds = %63
  %68 = fmul float %65, 0x4029D70A40000000, !dbg !471
  br label %72, !dbg !470

69:                                               ; preds = %63
  %70 = tail call spir_func float @_Z11native_powrff(float noundef %65, float noundef 0x3FDAAAAAA0000000) #9, !dbg !472
  %71 = tail call float @llvm.fmuladd.f32(float %70, float 0x3FF0E147A0000000, float 0xBFAC28F5C0000000), !dbg !473
  br label %72, !dbg !470

72:                                               ; preds = %67, %69
  %73 = phi float [ %68, %67 ], [ %71, %69 ], !dbg !470
  %74 = insertelement <4 x float> <float poison, float poison, float poison, float 1.000000e+00>, float %55, i64 0, !dbg !474
  %75 = insertelement <4 x float> %74, float %64, i64 1, !dbg !474
  %76 = insertelement <4 x float> %75, float %73, i64 2, !dbg !474
  %77 = fmul <4 x float> %76, <float 2.550000e+02, float 2.550000e+02, float 2.550000e+02, float 2.550000e+02>, !dbg !475
    #dbg_value(<4 x float> %77, !399, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !402)
  %78 = tail call spir_func <4 x i8> @_Z22convert_uchar4_sat_rteDv4_f(<4 x float> noundef %77) #9, !dbg !476
  %79 = getelementptr inbounds <4 x i8>, ptr addrspace(1) %1, i64 %23, !dbg !477
  store <4 x i8> %78, ptr addrspace(1) %79, align 4, !dbg !478, !tbaa !148
  br label %80, !dbg !479

80:                                               ; preds = %4, %11, %72
  ret void, !dbg !479
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <3 x float> @llvm.fmuladd.v3f32(<3 x float>, <3 x float>, <3 x float>) #4

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !480 dso_local spir_func <4 x i8> @_Z22convert_uchar4_sat_rteDv4_f(<4 x float> noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define dso_local spir_kernel void @halve(ptr addrspace(1) nocapture noundef readonly align 16 %0, ptr addrspace(1) nocapture noundef writeonly align 16 %1, ptr nocapture noundef readonly byval(%struct.layout_t) align 4 %2, ptr nocapture noundef readonly byval(%struct.layout_t) align 4 %3) local_unnamed_addr #6 !dbg !484 !kernel_arg_addr_space !102 !kernel_arg_access_qual !103 !kernel_arg_type !496 !kernel_arg_base_type !497 !kernel_arg_type_qual !106 {
    #dbg_value(ptr addrspace(1) %0, !488, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !498)
    #dbg_value(ptr addrspace(1) %1, !489, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !498)
    #dbg_declare(ptr %2, !490, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !499)
    #dbg_declare(ptr %3, !491, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !500)
  %5 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #9, !dbg !501
  %6 = trunc i64 %5 to i32, !dbg !501
    #dbg_value(i32 %6, !492, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !498)
  %7 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #9, !dbg !502
  %8 = trunc i64 %7 to i32, !dbg !502
    #dbg_value(i32 %8, !493, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !498)
  %9 = load i32, ptr %3, align 4, !dbg !503, !tbaa !116
  %10 = icmp sgt i32 %9, %6, !dbg !503
  br i1 %10, label %11, label %57, !dbg !503

11:                                               ; preds = %4
  %12 = getelementptr inbounds i8, ptr %3, i64 4, !dbg !503
  %13 = load i32, ptr %12, align 4, !dbg !503, !tbaa !121
  %14 = icmp sgt i32 %13, %8, !dbg !503
  br i1 %14, label %15, label %57, !dbg !505

15:                                               ; preds = %11
  %16 = shl nsw i32 %6, 1, !dbg !506
  %17 = or disjoint i32 %16, 1, !dbg !507
  %18 = load i32, ptr %2, align 4, !dbg !508, !tbaa !116
  %19 = add nsw i32 %18, -1, !dbg !509
  %20 = tail call spir_func i32 @_Z3minii(i32 noundef %17, i32 noundef %19) #9, !dbg !510
    #dbg_value(i32 %20, !494, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !498)
  %21 = shl nsw i32 %8, 1, !dbg !511
  %22 = or disjoint i32 %21, 1, !dbg !512
  %23 = getelementptr inbounds i8, ptr %2, i64 4, !dbg !513
  %24 = load i32, ptr %23, align 4, !dbg !513, !tbaa !121
  %25 = add nsw i32 %24, -1, !dbg !514
  %26 = tail call spir_func i32 @_Z3minii(i32 noundef %22, i32 noundef %25) #9, !dbg !515
    #dbg_value(i32 %26, !495, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !498)
  %27 = getelementptr inbounds i8, ptr %2, i64 8, !dbg !516
  %28 = load i32, ptr %27, align 4, !dbg !516, !tbaa !145
  %29 = mul nsw i32 %28, %21, !dbg !516
  %30 = add nsw i32 %29, %16, !dbg !516
  %31 = sext i32 %30 to i64, !dbg !517
  %32 = getelementptr inbounds <4 x float>, ptr addrspace(1) %0, i64 %31, !dbg !517
  %33 = load <4 x float>, ptr addrspace(1) %32, align 16, !dbg !517, !tbaa !148
  %34 = add nsw i32 %29, %20, !dbg !518
  %35 = sext i32 %34 to i64, !dbg !519
  %36 = getelementptr inbounds <4 x float>, ptr addrspace(1) %0, i64 %35, !dbg !519
  %37 = load <4 x float>, ptr addrspace(1) %36, align 16, !dbg !519, !tbaa !148
  %38 = fadd <4 x float> %33, %37, !dbg !520
  %39 = mul nsw i32 %28, %26, !dbg !521
  %40 = add nsw i32 %39, %16, !dbg !521
  %41 = sext i32 %40 to i64, !dbg !522
  %42 = getelementptr inbounds <4 x float>, ptr addrspace(1) %0, i64 %41, !dbg !522
  %43 = load <4 x float>, ptr addrspace(1) %42, align 16, !dbg !522, !tbaa !148
  %44 = fadd <4 x float> %38, %43, !dbg !523
  %45 = add nsw i32 %39, %20, !dbg !524
  %46 = sext i32 %45 to i64, !dbg !525
  %47 = getelementptr inbounds <4 x float>, ptr addrspace(1) %0, i64 %46, !dbg !525
  %48 = load <4 x float>, ptr addrspace(1) %47, align 16, !dbg !525, !tbaa !148
  %49 = fadd <4 x float> %44, %48, !dbg !526
  %50 = fmul <4 x float> %49, <float 2.500000e-01, float 2.500000e-01, float 2.500000e-01, float 2.500000e-01>, !dbg !527
  %51 = getelementptr inbounds i8, ptr %3, i64 8, !dbg !528
  %52 = load i32, ptr %51, align 4, !dbg !528, !tbaa !145
  %53 = mul nsw i32 %52, %8, !dbg !528
  %54 = add nsw i32 %53, %6, !dbg !528
  %55 = sext i32 %54 to i64, !dbg !529
  %56 = getelementptr inbounds <4 x float>, ptr addrspace(1) %1, i64 %55, !dbg !529
  store <4 x float> %50, ptr addrspace(1) %56, align 16, !dbg !530, !tbaa !148
  br label %57, !dbg !531

57:                                               ; preds = %4, %11, %15
  ret void, !dbg !531
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !532 dso_local spir_func i32 @_Z3minii(i32 noundef, i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !533 dso_local spir_func i64 @_Z12get_group_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !534 dso_local spir_func float @_Z10native_expf(float noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !535 dso_local spir_func float @_Z3dotDv3_fS_(<3 x float> noundef, <3 x float> noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !538 dso_local spir_func float @_Z11native_powrff(float noundef, float noundef) local_unnamed_addr #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.abs.i32(i32, i1 immarg) #7

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { convergent nofree norecurse nounwind memory(argmem: read) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #6 = { convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #7 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #8 = { convergent nounwind }
attributes #9 = { convergent nounwind willreturn memory(none) }

!llvm.dbg.cu = !{!32}
!llvm.module.flags = !{!95, !96, !97, !98, !99}
!opencl.ocl.version = !{!100}
!opencl.spir.version = !{!100}
!llvm.ident = !{!101}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "tile", scope: !2, file: !3, line: 92, type: !56, isLocal: true, isDefinition: true)
!2 = distinct !DISubprogram(name: "denoise", scope: !3, file: !3, line: 91, type: !4, scopeLine: 91, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !32, retainedNodes: !88)
!3 = !DIFile(filename: "filters.cl", directory: ".", checksumkind: CSK_MD5, checksum: "9beb86c1efebba7243d988f4f15070da")
!4 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !5)
!5 = !{null, !6, !15, !16, !23}
!6 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, size: 64, dwarfAddressSpace: 1)
!7 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !8)
!8 = !DIDerivedType(tag: DW_TAG_typedef, name: "pixel_t", file: !3, line: 12, baseType: !9)
!9 = !DIDerivedType(tag: DW_TAG_typedef, name: "float4", file: !10, line: 209, baseType: !11)
!10 = !DIFile(filename: "/usr/lib/llvm-19/lib/clang/19/include/opencl-c-base.h", directory: "", checksumkind: CSK_MD5, checksum: "e6ba2e9ca1eaf45c753d86ea430e898c")
!11 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, size: 128, flags: DIFlagVector, elements: !13)
!12 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!13 = !{!14}
!14 = !DISubrange(count: 4)
!15 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64, dwarfAddressSpace: 1)
!16 = !DIDerivedType(tag: DW_TAG_typedef, name: "layout_t", file: !3, line: 16, baseType: !17)
!17 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 14, size: 96, elements: !18)
!18 = !{!19, !21, !22}
!19 = !DIDerivedType(tag: DW_TAG_member, name: "width", scope: !17, file: !3, line: 15, baseType: !20, size: 32)
!20 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!21 = !DIDerivedType(tag: DW_TAG_member, name: "height", scope: !17, file: !3, line: 15, baseType: !20, size: 32, offset: 32)
!22 = !DIDerivedType(tag: DW_TAG_member, name: "pitch", scope: !17, file: !3, line: 15, baseType: !20, size: 32, offset: 64)
!23 = !DIDerivedType(tag: DW_TAG_typedef, name: "params_t", file: !3, line: 22, baseType: !24)
!24 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 18, size: 192, elements: !25)
!25 = !{!26, !27, !28, !29, !30, !31}
!26 = !DIDerivedType(tag: DW_TAG_member, name: "sigma_space", scope: !24, file: !3, line: 19, baseType: !12, size: 32)
!27 = !DIDerivedType(tag: DW_TAG_member, name: "sigma_range", scope: !24, file: !3, line: 19, baseType: !12, size: 32, offset: 32)
!28 = !DIDerivedType(tag: DW_TAG_member, name: "amount", scope: !24, file: !3, line: 20, baseType: !12, size: 32, offset: 64)
!29 = !DIDerivedType(tag: DW_TAG_member, name: "threshold", scope: !24, file: !3, line: 20, baseType: !12, size: 32, offset: 96)
!30 = !DIDerivedType(tag: DW_TAG_member, name: "exposure", scope: !24, file: !3, line: 21, baseType: !12, size: 32, offset: 128)
!31 = !DIDerivedType(tag: DW_TAG_member, name: "white", scope: !24, file: !3, line: 21, baseType: !12, size: 32, offset: 160)
!32 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, producer: "Debian clang version 19.1.7 (3~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !33, globals: !38, splitDebugInlining: false, nameTableKind: None)
!33 = !{!20, !34}
!34 = !DIDerivedType(tag: DW_TAG_typedef, name: "float3", file: !10, line: 208, baseType: !35)
!35 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, size: 128, flags: DIFlagVector, elements: !36)
!36 = !{!37}
!37 = !DISubrange(count: 3)
!38 = !{!0, !39, !59, !84}
!39 = !DIGlobalVariableExpression(var: !40, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!40 = distinct !DIGlobalVariable(name: "tile", scope: !41, file: !3, line: 101, type: !56, isLocal: true, isDefinition: true)
!41 = distinct !DISubprogram(name: "unsharp", scope: !3, file: !3, line: 100, type: !4, scopeLine: 100, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !32, retainedNodes: !42)
!42 = !{!43, !44, !45, !46, !47, !49, !50, !51, !52, !53, !54}
!43 = !DILocalVariable(name: "src", arg: 1, scope: !41, file: !3, line: 100, type: !6)
!44 = !DILocalVariable(name: "dst", arg: 2, scope: !41, file: !3, line: 100, type: !15)
!45 = !DILocalVariable(name: "l", arg: 3, scope: !41, file: !3, line: 100, type: !16)
!46 = !DILocalVariable(name: "p", arg: 4, scope: !41, file: !3, line: 100, type: !23)
!47 = !DILocalVariable(name: "x", scope: !41, file: !3, line: 103, type: !48)
!48 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !20)
!49 = !DILocalVariable(name: "y", scope: !41, file: !3, line: 103, type: !48)
!50 = !DILocalVariable(name: "cx", scope: !41, file: !3, line: 106, type: !48)
!51 = !DILocalVariable(name: "cy", scope: !41, file: !3, line: 106, type: !48)
!52 = !DILocalVariable(name: "v", scope: !41, file: !3, line: 107, type: !7)
!53 = !DILocalVariable(name: "detail", scope: !41, file: !3, line: 108, type: !7)
!54 = !DILocalVariable(name: "gate", scope: !41, file: !3, line: 109, type: !55)
!55 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !12)
!56 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 51200, elements: !57)
!57 = !{!58, !58}
!58 = !DISubrange(count: 20)
!59 = !DIGlobalVariableExpression(var: !60, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!60 = distinct !DIGlobalVariable(name: "bins", scope: !61, file: !3, line: 114, type: !81, isLocal: true, isDefinition: true)
!61 = distinct !DISubprogram(name: "log_histogram", scope: !3, file: !3, line: 113, type: !62, scopeLine: 113, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !32, retainedNodes: !67)
!62 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !63)
!63 = !{null, !6, !64, !16}
!64 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !65, size: 64, dwarfAddressSpace: 1)
!65 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint", file: !10, line: 129, baseType: !66)
!66 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!67 = !{!68, !69, !70, !71, !72, !74, !75, !76, !79}
!68 = !DILocalVariable(name: "src", arg: 1, scope: !61, file: !3, line: 113, type: !6)
!69 = !DILocalVariable(name: "hist", arg: 2, scope: !61, file: !3, line: 113, type: !64)
!70 = !DILocalVariable(name: "l", arg: 3, scope: !61, file: !3, line: 113, type: !16)
!71 = !DILocalVariable(name: "me", scope: !61, file: !3, line: 115, type: !48)
!72 = !DILocalVariable(name: "i", scope: !73, file: !3, line: 116, type: !20)
!73 = distinct !DILexicalBlock(scope: !61, file: !3, line: 116, column: 3)
!74 = !DILocalVariable(name: "x", scope: !61, file: !3, line: 120, type: !48)
!75 = !DILocalVariable(name: "y", scope: !61, file: !3, line: 120, type: !48)
!76 = !DILocalVariable(name: "ev", scope: !77, file: !3, line: 122, type: !55)
!77 = distinct !DILexicalBlock(scope: !78, file: !3, line: 121, column: 24)
!78 = distinct !DILexicalBlock(scope: !61, file: !3, line: 121, column: 7)
!79 = !DILocalVariable(name: "i", scope: !80, file: !3, line: 127, type: !20)
!80 = distinct !DILexicalBlock(scope: !61, file: !3, line: 127, column: 3)
!81 = !DICompositeType(tag: DW_TAG_array_type, baseType: !65, size: 8192, elements: !82)
!82 = !{!83}
!83 = !DISubrange(count: 256)
!84 = !DIGlobalVariableExpression(var: !85, expr: !DIExpression(DW_OP_constu, 2, DW_OP_swap, DW_OP_xderef))
!85 = distinct !DIGlobalVariable(name: "bayer4", scope: !32, file: !3, line: 136, type: !86, isLocal: false, isDefinition: true)
!86 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, size: 512, elements: !87)
!87 = !{!14, !14}
!88 = !{!89, !90, !91, !92, !93, !94}
!89 = !DILocalVariable(name: "src", arg: 1, scope: !2, file: !3, line: 91, type: !6)
!90 = !DILocalVariable(name: "dst", arg: 2, scope: !2, file: !3, line: 91, type: !15)
!91 = !DILocalVariable(name: "l", arg: 3, scope: !2, file: !3, line: 91, type: !16)
!92 = !DILocalVariable(name: "p", arg: 4, scope: !2, file: !3, line: 91, type: !23)
!93 = !DILocalVariable(name: "x", scope: !2, file: !3, line: 94, type: !48)
!94 = !DILocalVariable(name: "y", scope: !2, file: !3, line: 94, type: !48)
!95 = !{i32 7, !"Dwarf Version", i32 5}
!96 = !{i32 2, !"Debug Info Version", i32 3}
!97 = !{i32 1, !"wchar_size", i32 4}
!98 = !{i32 7, !"frame-pointer", i32 2}
!99 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!100 = !{i32 2, i32 0}
!101 = !{!"Debian clang version 19.1.7 (3~deb12u1)"}
!102 = !{i32 1, i32 1, i32 0, i32 0}
!103 = !{!"none", !"none", !"none", !"none"}
!104 = !{!"pixel_t*", !"pixel_t*", !"layout_t", !"params_t"}
!105 = !{!"float __attribute__((ext_vector_type(4)))*", !"float __attribute__((ext_vector_type(4)))*", !"layout_t", !"params_t"}
!106 = !{!"const", !"", !"", !""}
!107 = !{i32 16, i32 16, i32 1}
!108 = !DILocation(line: 0, scope: !2)
!109 = !DILocation(line: 91, column: 71, scope: !2)
!110 = !DILocation(line: 91, column: 83, scope: !2)
!111 = !DILocation(line: 93, column: 3, scope: !2)
!112 = !DILocation(line: 94, column: 17, scope: !2)
!113 = !DILocation(line: 94, column: 39, scope: !2)
!114 = !DILocation(line: 95, column: 7, scope: !115)
!115 = distinct !DILexicalBlock(scope: !2, file: !3, line: 95, column: 7)
!116 = !{!117, !118, i64 0}
!117 = !{!"", !118, i64 0, !118, i64 4, !118, i64 8}
!118 = !{!"int", !119, i64 0}
!119 = !{!"omnipotent char", !120, i64 0}
!120 = !{!"Simple C/C++ TBAA"}
!121 = !{!117, !118, i64 4}
!122 = !DILocation(line: 95, column: 7, scope: !2)
!123 = !DILocation(line: 96, column: 43, scope: !115)
!124 = !DILocation(line: 96, column: 69, scope: !115)
!125 = !DILocalVariable(name: "tile", arg: 1, scope: !126, file: !3, line: 71, type: !129)
!126 = distinct !DISubprogram(name: "smooth_at", scope: !3, file: !3, line: 71, type: !127, scopeLine: 71, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !32, retainedNodes: !132)
!127 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !128)
!128 = !{!8, !129, !20, !20, !23}
!129 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !130, size: 64, dwarfAddressSpace: 3)
!130 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 2560, elements: !131)
!131 = !{!58}
!132 = !{!125, !133, !134, !135}
!133 = !DILocalVariable(name: "cx", arg: 2, scope: !126, file: !3, line: 71, type: !20)
!134 = !DILocalVariable(name: "cy", arg: 3, scope: !126, file: !3, line: 71, type: !20)
!135 = !DILocalVariable(name: "p", arg: 4, scope: !126, file: !3, line: 71, type: !23)
!136 = !DILocation(line: 0, scope: !126, inlinedAt: !137)
!137 = distinct !DILocation(line: 96, column: 27, scope: !115)
!138 = !DILocation(line: 71, column: 81, scope: !126, inlinedAt: !137)
!139 = !DILocation(line: 86, column: 34, scope: !126, inlinedAt: !137)
!140 = !{!141, !142, i64 0}
!141 = !{!"", !142, i64 0, !142, i64 4, !142, i64 8, !142, i64 12, !142, i64 16, !142, i64 20}
!142 = !{!"float", !119, i64 0}
!143 = !DILocation(line: 86, column: 10, scope: !126, inlinedAt: !137)
!144 = !DILocation(line: 96, column: 9, scope: !115)
!145 = !{!117, !118, i64 8}
!146 = !DILocation(line: 96, column: 5, scope: !115)
!147 = !DILocation(line: 96, column: 25, scope: !115)
!148 = !{!119, !119, i64 0}
!149 = !DILocation(line: 97, column: 1, scope: !2)
!150 = distinct !DISubprogram(name: "stage_tile", scope: !3, file: !3, line: 50, type: !151, scopeLine: 50, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !32, retainedNodes: !153)
!151 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !152)
!152 = !{null, !129, !6, !16}
!153 = !{!154, !155, !156, !157, !158, !159, !161}
!154 = !DILocalVariable(name: "tile", arg: 1, scope: !150, file: !3, line: 50, type: !129)
!155 = !DILocalVariable(name: "src", arg: 2, scope: !150, file: !3, line: 50, type: !6)
!156 = !DILocalVariable(name: "l", arg: 3, scope: !150, file: !3, line: 50, type: !16)
!157 = !DILocalVariable(name: "x0", scope: !150, file: !3, line: 51, type: !48)
!158 = !DILocalVariable(name: "y0", scope: !150, file: !3, line: 52, type: !48)
!159 = !DILocalVariable(name: "y", scope: !160, file: !3, line: 53, type: !20)
!160 = distinct !DILexicalBlock(scope: !150, file: !3, line: 53, column: 3)
!161 = !DILocalVariable(name: "x", scope: !162, file: !3, line: 54, type: !20)
!162 = distinct !DILexicalBlock(scope: !163, file: !3, line: 54, column: 5)
!163 = distinct !DILexicalBlock(scope: !160, file: !3, line: 53, column: 3)
!164 = !DILocation(line: 0, scope: !150)
!165 = !DILocation(line: 50, column: 90, scope: !150)
!166 = !DILocation(line: 51, column: 18, scope: !150)
!167 = !DILocation(line: 52, column: 18, scope: !150)
!168 = !DILocation(line: 53, column: 16, scope: !160)
!169 = !DILocation(line: 0, scope: !160)
!170 = !DILocation(line: 53, column: 35, scope: !163)
!171 = !DILocation(line: 53, column: 3, scope: !160)
!172 = !DILocation(line: 56, column: 3, scope: !150)
!173 = !DILocation(line: 57, column: 1, scope: !150)
!174 = !DILocation(line: 54, column: 18, scope: !162)
!175 = !DILocation(line: 0, scope: !162)
!176 = !DILocation(line: 54, column: 37, scope: !177)
!177 = distinct !DILexicalBlock(scope: !162, file: !3, line: 54, column: 5)
!178 = !DILocation(line: 54, column: 5, scope: !162)
!179 = !DILocation(line: 53, column: 46, scope: !163)
!180 = distinct !{!180, !171, !181}
!181 = !DILocation(line: 55, column: 83, scope: !160)
!182 = !DILocalVariable(name: "n", arg: 2, scope: !183, file: !3, line: 42, type: !20)
!183 = distinct !DISubprogram(name: "mirror", scope: !3, file: !3, line: 42, type: !184, scopeLine: 42, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !32, retainedNodes: !186)
!184 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !185)
!185 = !{!20, !20, !20}
!186 = !{!187, !182}
!187 = !DILocalVariable(name: "i", arg: 1, scope: !183, file: !3, line: 42, type: !20)
!188 = !DILocation(line: 0, scope: !183, inlinedAt: !189)
!189 = distinct !DILocation(line: 55, column: 24, scope: !177)
!190 = !DILocation(line: 55, column: 24, scope: !177)
!191 = !DILocation(line: 0, scope: !183, inlinedAt: !192)
!192 = distinct !DILocation(line: 55, column: 24, scope: !177)
!193 = !DILocation(line: 43, column: 7, scope: !183, inlinedAt: !192)
!194 = !DILocation(line: 45, column: 12, scope: !183, inlinedAt: !192)
!195 = !DILocation(line: 45, column: 10, scope: !183, inlinedAt: !192)
!196 = !DILocation(line: 55, column: 20, scope: !177)
!197 = !DILocation(line: 55, column: 7, scope: !177)
!198 = !DILocation(line: 55, column: 18, scope: !177)
!199 = !DILocation(line: 54, column: 48, scope: !177)
!200 = distinct !{!200, !178, !201}
!201 = !DILocation(line: 55, column: 83, scope: !162)
!202 = !DISubprogram(name: "get_global_id", linkageName: "_Z13get_global_idj", scope: !3, file: !3, line: 94, type: !203, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!203 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !204)
!204 = !{!205, !66}
!205 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!206 = !DISubprogram(name: "get_local_id", linkageName: "_Z12get_local_idj", scope: !3, file: !3, line: 96, type: !203, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!207 = !DILocation(line: 0, scope: !41)
!208 = !DILocation(line: 100, column: 71, scope: !41)
!209 = !DILocation(line: 100, column: 83, scope: !41)
!210 = !DILocation(line: 102, column: 3, scope: !41)
!211 = !DILocation(line: 103, column: 17, scope: !41)
!212 = !DILocation(line: 103, column: 39, scope: !41)
!213 = !DILocation(line: 104, column: 8, scope: !214)
!214 = distinct !DILexicalBlock(scope: !41, file: !3, line: 104, column: 7)
!215 = !DILocation(line: 104, column: 7, scope: !41)
!216 = !DILocation(line: 106, column: 18, scope: !41)
!217 = !DILocation(line: 106, column: 49, scope: !41)
!218 = !DILocation(line: 107, column: 21, scope: !41)
!219 = !DILocation(line: 108, column: 54, scope: !41)
!220 = !DILocation(line: 108, column: 30, scope: !41)
!221 = !DILocation(line: 108, column: 28, scope: !41)
!222 = !DILocation(line: 109, column: 40, scope: !41)
!223 = !{!141, !142, i64 12}
!224 = !DILocalVariable(name: "p", arg: 1, scope: !225, file: !3, line: 40, type: !8)
!225 = distinct !DISubprogram(name: "luma", scope: !3, file: !3, line: 40, type: !226, scopeLine: 40, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !32, retainedNodes: !228)
!226 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !227)
!227 = !{!12, !8}
!228 = !{!224}
!229 = !DILocation(line: 0, scope: !225, inlinedAt: !230)
!230 = distinct !DILocation(line: 109, column: 56, scope: !41)
!231 = !DILocation(line: 40, column: 43, scope: !225, inlinedAt: !230)
!232 = !DILocation(line: 40, column: 39, scope: !225, inlinedAt: !230)
!233 = !DILocation(line: 109, column: 51, scope: !41)
!234 = !DILocation(line: 109, column: 22, scope: !41)
!235 = !DILocation(line: 110, column: 31, scope: !41)
!236 = !{!141, !142, i64 8}
!237 = !DILocation(line: 110, column: 38, scope: !41)
!238 = !DILocation(line: 110, column: 29, scope: !41)
!239 = !DILocation(line: 110, column: 27, scope: !41)
!240 = !DILocation(line: 110, column: 7, scope: !41)
!241 = !DILocation(line: 110, column: 3, scope: !41)
!242 = !DILocation(line: 110, column: 23, scope: !41)
!243 = !DILocation(line: 111, column: 1, scope: !41)
!244 = distinct !DISubprogram(name: "blur_at", scope: !3, file: !3, line: 59, type: !245, scopeLine: 59, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !32, retainedNodes: !247)
!245 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !246)
!246 = !{!8, !129, !20, !20, !12}
!247 = !{!248, !249, !250, !251, !252, !253, !254, !256, !259, !262}
!248 = !DILocalVariable(name: "tile", arg: 1, scope: !244, file: !3, line: 59, type: !129)
!249 = !DILocalVariable(name: "cx", arg: 2, scope: !244, file: !3, line: 59, type: !20)
!250 = !DILocalVariable(name: "cy", arg: 3, scope: !244, file: !3, line: 59, type: !20)
!251 = !DILocalVariable(name: "sigma", arg: 4, scope: !244, file: !3, line: 59, type: !12)
!252 = !DILocalVariable(name: "sum", scope: !244, file: !3, line: 60, type: !8)
!253 = !DILocalVariable(name: "norm", scope: !244, file: !3, line: 61, type: !12)
!254 = !DILocalVariable(name: "dy", scope: !255, file: !3, line: 62, type: !20)
!255 = distinct !DILexicalBlock(scope: !244, file: !3, line: 62, column: 3)
!256 = !DILocalVariable(name: "dx", scope: !257, file: !3, line: 62, type: !20)
!257 = distinct !DILexicalBlock(scope: !258, file: !3, line: 62, column: 3)
!258 = distinct !DILexicalBlock(scope: !255, file: !3, line: 62, column: 3)
!259 = !DILocalVariable(name: "v", scope: !260, file: !3, line: 63, type: !7)
!260 = distinct !DILexicalBlock(scope: !261, file: !3, line: 62, column: 22)
!261 = distinct !DILexicalBlock(scope: !257, file: !3, line: 62, column: 3)
!262 = !DILocalVariable(name: "w", scope: !260, file: !3, line: 64, type: !55)
!263 = !DILocation(line: 0, scope: !244)
!264 = !DILocation(line: 0, scope: !255)
!265 = !DILocation(line: 63, column: 40, scope: !260)
!266 = !DILocation(line: 63, column: 23, scope: !260)
!267 = !DILocation(line: 62, column: 3, scope: !255)
!268 = !DILocation(line: 0, scope: !257)
!269 = !DILocation(line: 0, scope: !260)
!270 = !DILocation(line: 64, column: 35, scope: !260)
!271 = !DILocation(line: 64, column: 27, scope: !260)
!272 = !DILocalVariable(name: "d2", arg: 1, scope: !273, file: !3, line: 48, type: !12)
!273 = distinct !DISubprogram(name: "gauss", scope: !3, file: !3, line: 48, type: !274, scopeLine: 48, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !32, retainedNodes: !276)
!274 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !275)
!275 = !{!12, !12, !12}
!276 = !{!272, !277}
!277 = !DILocalVariable(name: "sigma", arg: 2, scope: !273, file: !3, line: 48, type: !12)
!278 = !DILocation(line: 0, scope: !273, inlinedAt: !279)
!279 = distinct !DILocation(line: 64, column: 21, scope: !260)
!280 = !DILocation(line: 48, column: 69, scope: !273, inlinedAt: !279)
!281 = !DILocation(line: 48, column: 74, scope: !273, inlinedAt: !279)
!282 = !{float 2.500000e+00}
!283 = !DILocation(line: 48, column: 52, scope: !273, inlinedAt: !279)
!284 = !DILocation(line: 65, column: 12, scope: !260)
!285 = !DILocation(line: 65, column: 9, scope: !260)
!286 = !DILocation(line: 66, column: 10, scope: !260)
!287 = !DILocation(line: 62, column: 3, scope: !258)
!288 = distinct !{!288, !267, !289}
!289 = !DILocation(line: 67, column: 3, scope: !255)
!290 = !DILocation(line: 68, column: 16, scope: !244)
!291 = !DILocation(line: 68, column: 14, scope: !244)
!292 = !DILocation(line: 68, column: 3, scope: !244)
!293 = !DISubprogram(name: "smoothstep", linkageName: "_Z10smoothstepfff", scope: !3, file: !3, line: 109, type: !294, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!294 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !295)
!295 = !{!12, !12, !12, !12}
!296 = !DISubprogram(name: "fabs", linkageName: "_Z4fabsf", scope: !3, file: !3, line: 109, type: !297, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!297 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !298)
!298 = !{!12, !12}
!299 = !{i32 1, i32 1, i32 0}
!300 = !{!"none", !"none", !"none"}
!301 = !{!"pixel_t*", !"uint*", !"layout_t"}
!302 = !{!"float __attribute__((ext_vector_type(4)))*", !"uint*", !"layout_t"}
!303 = !{!"const", !"", !""}
!304 = !DILocation(line: 0, scope: !61)
!305 = !DILocation(line: 113, column: 82, scope: !61)
!306 = !DILocation(line: 115, column: 18, scope: !61)
!307 = !DILocation(line: 115, column: 34, scope: !61)
!308 = !DILocation(line: 115, column: 43, scope: !61)
!309 = !DILocation(line: 115, column: 41, scope: !61)
!310 = !DILocation(line: 0, scope: !73)
!311 = !DILocation(line: 116, column: 22, scope: !312)
!312 = distinct !DILexicalBlock(scope: !73, file: !3, line: 116, column: 3)
!313 = !DILocation(line: 116, column: 3, scope: !73)
!314 = !DILocation(line: 118, column: 3, scope: !61)
!315 = !DILocation(line: 120, column: 17, scope: !61)
!316 = !DILocation(line: 120, column: 39, scope: !61)
!317 = !DILocation(line: 121, column: 7, scope: !78)
!318 = !DILocation(line: 117, column: 5, scope: !312)
!319 = !DILocation(line: 117, column: 13, scope: !312)
!320 = !{!118, !118, i64 0}
!321 = !DILocation(line: 116, column: 37, scope: !312)
!322 = distinct !{!322, !313, !323}
!323 = !DILocation(line: 117, column: 15, scope: !73)
!324 = !DILocation(line: 121, column: 7, scope: !61)
!325 = !DILocation(line: 122, column: 48, scope: !77)
!326 = !DILocation(line: 122, column: 44, scope: !77)
!327 = !DILocation(line: 0, scope: !225, inlinedAt: !328)
!328 = distinct !DILocation(line: 122, column: 39, scope: !77)
!329 = !DILocation(line: 40, column: 43, scope: !225, inlinedAt: !328)
!330 = !DILocation(line: 40, column: 39, scope: !225, inlinedAt: !328)
!331 = !DILocation(line: 122, column: 34, scope: !77)
!332 = !DILocation(line: 122, column: 22, scope: !77)
!333 = !DILocation(line: 0, scope: !77)
!334 = !DILocation(line: 123, column: 38, scope: !77)
!335 = !DILocation(line: 123, column: 46, scope: !77)
!336 = !DILocation(line: 123, column: 28, scope: !77)
!337 = !DILocation(line: 123, column: 22, scope: !77)
!338 = !DILocation(line: 123, column: 17, scope: !77)
!339 = !DILocation(line: 123, column: 5, scope: !77)
!340 = !DILocation(line: 124, column: 3, scope: !77)
!341 = !DILocation(line: 125, column: 3, scope: !61)
!342 = !DILocation(line: 0, scope: !80)
!343 = !DILocation(line: 127, column: 3, scope: !80)
!344 = !DILocation(line: 130, column: 1, scope: !61)
!345 = !DILocation(line: 128, column: 9, scope: !346)
!346 = distinct !DILexicalBlock(scope: !347, file: !3, line: 128, column: 9)
!347 = distinct !DILexicalBlock(scope: !80, file: !3, line: 127, column: 3)
!348 = !DILocation(line: 128, column: 9, scope: !347)
!349 = !DILocation(line: 129, column: 19, scope: !346)
!350 = !DILocation(line: 129, column: 7, scope: !346)
!351 = !DILocation(line: 127, column: 37, scope: !347)
!352 = !DILocation(line: 127, column: 22, scope: !347)
!353 = distinct !{!353, !343, !354}
!354 = !DILocation(line: 129, column: 35, scope: !80)
!355 = !DISubprogram(name: "barrier", linkageName: "_Z7barrierj", scope: !3, file: !3, line: 118, type: !356, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!356 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !357)
!357 = !{null, !358}
!358 = !DIDerivedType(tag: DW_TAG_typedef, name: "cl_mem_fence_flags", file: !10, line: 372, baseType: !65)
!359 = !DISubprogram(name: "native_log2", linkageName: "_Z11native_log2f", scope: !3, file: !3, line: 122, type: !297, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!360 = !DISubprogram(name: "fmax", linkageName: "_Z4fmaxff", scope: !3, file: !3, line: 122, type: !274, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!361 = !DISubprogram(name: "atomic_inc", linkageName: "_Z10atomic_incPU3AS3Vj", scope: !3, file: !3, line: 123, type: !362, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!362 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !363)
!363 = !{!66, !364}
!364 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !365, size: 64, dwarfAddressSpace: 3)
!365 = !DIDerivedType(tag: DW_TAG_volatile_type, baseType: !66)
!366 = !DISubprogram(name: "clamp", linkageName: "_Z5clampiii", scope: !3, file: !3, line: 123, type: !367, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!367 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !368)
!368 = !{!20, !20, !20, !20}
!369 = !DISubprogram(name: "atomic_add", linkageName: "_Z10atomic_addPU3AS1Vjj", scope: !3, file: !3, line: 129, type: !370, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!370 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !371)
!371 = !{!66, !372, !66}
!372 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !365, size: 64, dwarfAddressSpace: 1)
!373 = distinct !DISubprogram(name: "tone_map", scope: !3, file: !3, line: 139, type: !374, scopeLine: 139, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !32, retainedNodes: !381)
!374 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !375)
!375 = !{null, !6, !376, !16, !23}
!376 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !377, size: 64, dwarfAddressSpace: 1)
!377 = !DIDerivedType(tag: DW_TAG_typedef, name: "uchar4", file: !10, line: 174, baseType: !378)
!378 = !DICompositeType(tag: DW_TAG_array_type, baseType: !379, size: 32, flags: DIFlagVector, elements: !13)
!379 = !DIDerivedType(tag: DW_TAG_typedef, name: "uchar", file: !10, line: 119, baseType: !380)
!380 = !DIBasicType(name: "unsigned char", size: 8, encoding: DW_ATE_unsigned_char)
!381 = !{!382, !383, !384, !385, !386, !387, !388, !389, !396, !397, !398, !399}
!382 = !DILocalVariable(name: "src", arg: 1, scope: !373, file: !3, line: 139, type: !6)
!383 = !DILocalVariable(name: "dst", arg: 2, scope: !373, file: !3, line: 139, type: !376)
!384 = !DILocalVariable(name: "l", arg: 3, scope: !373, file: !3, line: 139, type: !16)
!385 = !DILocalVariable(name: "p", arg: 4, scope: !373, file: !3, line: 139, type: !23)
!386 = !DILocalVariable(name: "x", scope: !373, file: !3, line: 140, type: !48)
!387 = !DILocalVariable(name: "y", scope: !373, file: !3, line: 140, type: !48)
!388 = !DILocalVariable(name: "white2", scope: !373, file: !3, line: 143, type: !55)
!389 = !DILocalVariable(name: "curve", scope: !373, file: !3, line: 144, type: !390)
!390 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !391)
!391 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !392, size: 64)
!392 = !DICompositeType(tag: DW_TAG_structure_type, scope: !3, size: 64, flags: DIFlagAppleBlock, elements: !393)
!393 = !{!394, !395}
!394 = !DIDerivedType(tag: DW_TAG_member, name: "__size", scope: !3, file: !3, baseType: !20, size: 32)
!395 = !DIDerivedType(tag: DW_TAG_member, name: "__align", scope: !3, file: !3, baseType: !20, size: 32, offset: 32)
!396 = !DILocalVariable(name: "v", scope: !373, file: !3, line: 146, type: !8)
!397 = !DILocalVariable(name: "before", scope: !373, file: !3, line: 147, type: !55)
!398 = !DILocalVariable(name: "after", scope: !373, file: !3, line: 148, type: !55)
!399 = !DILocalVariable(name: "out", scope: !373, file: !3, line: 151, type: !8)
!400 = !{!"pixel_t*", !"uchar4*", !"layout_t", !"params_t"}
!401 = !{!"float __attribute__((ext_vector_type(4)))*", !"uchar __attribute__((ext_vector_type(4)))*", !"layout_t", !"params_t"}
!402 = !DILocation(line: 0, scope: !373)
!403 = !DILocation(line: 139, column: 78, scope: !373)
!404 = !DILocation(line: 139, column: 90, scope: !373)
!405 = !DILocation(line: 140, column: 17, scope: !373)
!406 = !DILocation(line: 140, column: 39, scope: !373)
!407 = !DILocation(line: 141, column: 8, scope: !408)
!408 = distinct !DILexicalBlock(scope: !373, file: !3, line: 141, column: 7)
!409 = !DILocation(line: 141, column: 7, scope: !373)
!410 = !DILocation(line: 143, column: 24, scope: !373)
!411 = !{!141, !142, i64 20}
!412 = !DILocation(line: 146, column: 19, scope: !373)
!413 = !DILocation(line: 146, column: 15, scope: !373)
!414 = !DILocation(line: 146, column: 39, scope: !373)
!415 = !{!141, !142, i64 16}
!416 = !DILocation(line: 146, column: 37, scope: !373)
!417 = !DILocation(line: 146, column: 35, scope: !373)
!418 = !DILocation(line: 0, scope: !225, inlinedAt: !419)
!419 = distinct !DILocation(line: 147, column: 29, scope: !373)
!420 = !DILocation(line: 40, column: 43, scope: !225, inlinedAt: !419)
!421 = !DILocation(line: 40, column: 39, scope: !225, inlinedAt: !419)
!422 = !DILocation(line: 147, column: 24, scope: !373)
!423 = !DILocalVariable(name: ".block_descriptor", arg: 1, scope: !424, file: !3, line: 144, type: !430, flags: DIFlagArtificial)
!424 = distinct !DISubprogram(name: "__tone_map_block_invoke", linkageName: "__tone_map_block_invoke", scope: !3, file: !3, line: 144, type: !425, scopeLine: 144, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !32, retainedNodes: !428)
!425 = !DISubroutineType(types: !426)
!426 = !{!12, !427, !12}
!427 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64, dwarfAddressSpace: 4)
!428 = !{!423, !429}
!429 = !DILocalVariable(name: "v", arg: 2, scope: !424, file: !3, line: 144, type: !12)
!430 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !431, size: 64)
!431 = !DICompositeType(tag: DW_TAG_structure_type, name: "__block_literal_1", scope: !3, file: !3, line: 144, size: 160, elements: !432)
!432 = !{!433, !434, !435}
!433 = !DIDerivedType(tag: DW_TAG_member, name: "__size", scope: !3, file: !3, line: 144, baseType: !20, size: 32, flags: DIFlagPublic)
!434 = !DIDerivedType(tag: DW_TAG_member, name: "__align", scope: !3, file: !3, line: 144, baseType: !20, size: 32, offset: 32, flags: DIFlagPublic)
!435 = !DIDerivedType(tag: DW_TAG_member, name: "white2", scope: !3, file: !3, line: 144, baseType: !55, size: 32, offset: 128, flags: DIFlagPublic)
!436 = !DILocation(line: 0, scope: !424, inlinedAt: !437)
!437 = distinct !DILocation(line: 148, column: 23, scope: !373)
!438 = !DILocalVariable(name: "white2", scope: !424, file: !3, line: 143, type: !55)
!439 = !DILocation(line: 143, column: 15, scope: !424, inlinedAt: !437)
!440 = !DILocation(line: 144, column: 60, scope: !441, inlinedAt: !437)
!441 = distinct !DILexicalBlock(scope: !424, file: !3, line: 144, column: 38)
!442 = !DILocation(line: 144, column: 56, scope: !441, inlinedAt: !437)
!443 = !DILocation(line: 144, column: 49, scope: !441, inlinedAt: !437)
!444 = !DILocation(line: 144, column: 77, scope: !441, inlinedAt: !437)
!445 = !DILocation(line: 144, column: 70, scope: !441, inlinedAt: !437)
!446 = !DILocation(line: 149, column: 11, scope: !373)
!447 = !DILocation(line: 151, column: 39, scope: !373)
!448 = !DILocalVariable(name: "v", arg: 1, scope: !449, file: !3, line: 132, type: !12)
!449 = distinct !DISubprogram(name: "encode_srgb", scope: !3, file: !3, line: 132, type: !297, scopeLine: 132, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !32, retainedNodes: !450)
!450 = !{!448}
!451 = !DILocation(line: 0, scope: !449, inlinedAt: !452)
!452 = distinct !DILocation(line: 151, column: 27, scope: !373)
!453 = !DILocation(line: 133, column: 12, scope: !449, inlinedAt: !452)
!454 = !DILocation(line: 133, column: 10, scope: !449, inlinedAt: !452)
!455 = !DILocation(line: 133, column: 35, scope: !449, inlinedAt: !452)
!456 = !DILocation(line: 133, column: 50, scope: !449, inlinedAt: !452)
!457 = !DILocation(line: 133, column: 77, scope: !449, inlinedAt: !452)
!458 = !DILocation(line: 151, column: 57, scope: !373)
!459 = !DILocation(line: 0, scope: !449, inlinedAt: !460)
!460 = distinct !DILocation(line: 151, column: 45, scope: !373)
!461 = !DILocation(line: 133, column: 12, scope: !449, inlinedAt: !460)
!462 = !DILocation(line: 133, column: 10, scope: !449, inlinedAt: !460)
!463 = !DILocation(line: 133, column: 35, scope: !449, inlinedAt: !460)
!464 = !DILocation(line: 133, column: 50, scope: !449, inlinedAt: !460)
!465 = !DILocation(line: 133, column: 77, scope: !449, inlinedAt: !460)
!466 = !DILocation(line: 151, column: 75, scope: !373)
!467 = !DILocation(line: 0, scope: !449, inlinedAt: !468)
!468 = distinct !DILocation(line: 151, column: 63, scope: !373)
!469 = !DILocation(line: 133, column: 12, scope: !449, inlinedAt: !468)
!470 = !DILocation(line: 133, column: 10, scope: !449, inlinedAt: !468)
!471 = !DILocation(line: 133, column: 35, scope: !449, inlinedAt: !468)
!472 = !DILocation(line: 133, column: 50, scope: !449, inlinedAt: !468)
!473 = !DILocation(line: 133, column: 77, scope: !449, inlinedAt: !468)
!474 = !DILocation(line: 151, column: 26, scope: !373)
!475 = !DILocation(line: 151, column: 86, scope: !373)
!476 = !DILocation(line: 155, column: 25, scope: !373)
!477 = !DILocation(line: 155, column: 3, scope: !373)
!478 = !DILocation(line: 155, column: 23, scope: !373)
!479 = !DILocation(line: 156, column: 1, scope: !373)
!480 = !DISubprogram(name: "convert_uchar4_sat_rte", linkageName: "_Z22convert_uchar4_sat_rteDv4_f", scope: !3, file: !3, line: 155, type: !481, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!481 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !482)
!482 = !{!483, !11}
!483 = !DICompositeType(tag: DW_TAG_array_type, baseType: !380, size: 32, flags: DIFlagVector, elements: !13)
!484 = distinct !DISubprogram(name: "halve", scope: !3, file: !3, line: 158, type: !485, scopeLine: 158, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !32, retainedNodes: !487)
!485 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !486)
!486 = !{null, !6, !15, !16, !16}
!487 = !{!488, !489, !490, !491, !492, !493, !494, !495}
!488 = !DILocalVariable(name: "src", arg: 1, scope: !484, file: !3, line: 158, type: !6)
!489 = !DILocalVariable(name: "dst", arg: 2, scope: !484, file: !3, line: 158, type: !15)
!490 = !DILocalVariable(name: "from", arg: 3, scope: !484, file: !3, line: 158, type: !16)
!491 = !DILocalVariable(name: "to", arg: 4, scope: !484, file: !3, line: 158, type: !16)
!492 = !DILocalVariable(name: "x", scope: !484, file: !3, line: 159, type: !48)
!493 = !DILocalVariable(name: "y", scope: !484, file: !3, line: 159, type: !48)
!494 = !DILocalVariable(name: "x1", scope: !484, file: !3, line: 162, type: !48)
!495 = !DILocalVariable(name: "y1", scope: !484, file: !3, line: 162, type: !48)
!496 = !{!"pixel_t*", !"pixel_t*", !"layout_t", !"layout_t"}
!497 = !{!"float __attribute__((ext_vector_type(4)))*", !"float __attribute__((ext_vector_type(4)))*", !"layout_t", !"layout_t"}
!498 = !DILocation(line: 0, scope: !484)
!499 = !DILocation(line: 158, column: 76, scope: !484)
!500 = !DILocation(line: 158, column: 91, scope: !484)
!501 = !DILocation(line: 159, column: 17, scope: !484)
!502 = !DILocation(line: 159, column: 39, scope: !484)
!503 = !DILocation(line: 160, column: 8, scope: !504)
!504 = distinct !DILexicalBlock(scope: !484, file: !3, line: 160, column: 7)
!505 = !DILocation(line: 160, column: 7, scope: !484)
!506 = !DILocation(line: 162, column: 24, scope: !484)
!507 = !DILocation(line: 162, column: 28, scope: !484)
!508 = !DILocation(line: 162, column: 38, scope: !484)
!509 = !DILocation(line: 162, column: 44, scope: !484)
!510 = !DILocation(line: 162, column: 18, scope: !484)
!511 = !DILocation(line: 162, column: 61, scope: !484)
!512 = !DILocation(line: 162, column: 65, scope: !484)
!513 = !DILocation(line: 162, column: 75, scope: !484)
!514 = !DILocation(line: 162, column: 82, scope: !484)
!515 = !DILocation(line: 162, column: 55, scope: !484)
!516 = !DILocation(line: 163, column: 39, scope: !484)
!517 = !DILocation(line: 163, column: 35, scope: !484)
!518 = !DILocation(line: 163, column: 72, scope: !484)
!519 = !DILocation(line: 163, column: 68, scope: !484)
!520 = !DILocation(line: 163, column: 66, scope: !484)
!521 = !DILocation(line: 164, column: 39, scope: !484)
!522 = !DILocation(line: 164, column: 35, scope: !484)
!523 = !DILocation(line: 163, column: 96, scope: !484)
!524 = !DILocation(line: 164, column: 69, scope: !484)
!525 = !DILocation(line: 164, column: 65, scope: !484)
!526 = !DILocation(line: 164, column: 63, scope: !484)
!527 = !DILocation(line: 163, column: 32, scope: !484)
!528 = !DILocation(line: 163, column: 7, scope: !484)
!529 = !DILocation(line: 163, column: 3, scope: !484)
!530 = !DILocation(line: 163, column: 24, scope: !484)
!531 = !DILocation(line: 165, column: 1, scope: !484)
!532 = !DISubprogram(name: "min", linkageName: "_Z3minii", scope: !3, file: !3, line: 162, type: !184, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!533 = !DISubprogram(name: "get_group_id", linkageName: "_Z12get_group_idj", scope: !3, file: !3, line: 51, type: !203, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!534 = !DISubprogram(name: "native_exp", linkageName: "_Z10native_expf", scope: !3, file: !3, line: 48, type: !297, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!535 = !DISubprogram(name: "dot", linkageName: "_Z3dotDv3_fS_", scope: !3, file: !3, line: 40, type: !536, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!536 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !537)
!537 = !{!12, !35, !35}
!538 = !DISubprogram(name: "native_powr", linkageName: "_Z11native_powrff", scope: !3, file: !3, line: 133, type: !274, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
