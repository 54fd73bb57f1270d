; ModuleID = 'layout.cpp'
source_filename = "layout.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct._IO_FILE = type { i32, i8*, i8*, i8*, i8*, i8*, i8*, i8*, i8*, i8*, i8*, i8*, %struct._IO_marker*, %struct._IO_FILE*, i32, i32, i64, i16, i8, [1 x i8], i8*, i64, %struct._IO_codecvt*, %struct._IO_wide_data*, %struct._IO_FILE*, i8*, i64, i32, [20 x i8] }
%struct._IO_marker = type opaque
%struct._IO_codecvt = type opaque
%struct._IO_wide_data = type opaque
%"struct.std::nothrow_t" = type { i8 }
%"class.std::__cxx11::basic_string" = type { %"struct.std::__cxx11::basic_string<char>::_Alloc_hider", i64, %union.anon }
%"struct.std::__cxx11::basic_string<char>::_Alloc_hider" = type { i8* }
%union.anon = type { i64, [8 x i8] }
%"class.std::exception" = type { i32 (...)** }
%class.Layout = type { %"class.std::vector", %"class.std::vector.3" }
%"class.std::vector" = type { %"struct.std::_Vector_base" }
%"struct.std::_Vector_base" = type { %"struct.std::_Vector_base<Field, std::allocator<Field>>::_Vector_impl" }
%"struct.std::_Vector_base<Field, std::allocator<Field>>::_Vector_impl" = type { %"struct.std::_Vector_base<Field, std::allocator<Field>>::_Vector_impl_data" }
%"struct.std::_Vector_base<Field, std::allocator<Field>>::_Vector_impl_data" = type { %struct.Field*, %struct.Field*, %struct.Field* }
%struct.Field = type { %"class.std::__cxx11::basic_string", %struct.QuantType, i32, i32 }
%struct.QuantType = type { i32, i8, double }
%"class.std::vector.3" = type { %"struct.std::_Vector_base.4" }
%"struct.std::_Vector_base.4" = type { %"struct.std::_Vector_base<int, std::allocator<int>>::_Vector_impl" }
%"struct.std::_Vector_base<int, std::allocator<int>>::_Vector_impl" = type { %"struct.std::_Vector_base<int, std::allocator<int>>::_Vector_impl_data" }
%"struct.std::_Vector_base<int, std::allocator<int>>::_Vector_impl_data" = type { i32*, i32*, i32* }
%"class.std::__cxx11::basic_istringstream" = type { %"class.std::basic_istream.base", %"class.std::__cxx11::basic_stringbuf", %"class.std::basic_ios" }
%"class.std::basic_istream.base" = type { i32 (...)**, i64 }
%"class.std::__cxx11::basic_stringbuf" = type { %"class.std::basic_streambuf", i32, %"class.std::__cxx11::basic_string" }
%"class.std::basic_streambuf" = type { i32 (...)**, i8*, i8*, i8*, i8*, i8*, i8*, %"class.std::locale" }
%"class.std::locale" = type { %"class.std::locale::_Impl"* }
%"class.std::locale::_Impl" = type { i32, %"class.std::locale::facet"**, i64, %"class.std::locale::facet"**, i8** }
%"class.std::locale::facet" = type <{ i32 (...)**, i32, [4 x i8] }>
%"class.std::basic_ios" = type { %"class.std::ios_base", %"class.std::basic_ostream"*, i8, i8, %"class.std::basic_streambuf"*, %"class.std::ctype"*, %"class.std::num_put"*, %"class.std::num_get"* }
%"class.std::ios_base" = type { i32 (...)**, i64, i64, i32, i32, i32, %"struct.std::ios_base::_Callback_list"*, %"struct.std::ios_base::_Words", [8 x %"struct.std::ios_base::_Words"], i32, %"struct.std::ios_base::_Words"*, %"class.std::locale" }
%"struct.std::ios_base::_Callback_list" = type { %"struct.std::ios_base::_Callback_list"*, void (i32, %"class.std::ios_base"*, i32)*, i32, i32 }
%"struct.std::ios_base::_Words" = type { i8*, i64 }
%"class.std::basic_ostream" = type { i32 (...)**, %"class.std::basic_ios" }
%"class.std::ctype" = type <{ %"class.std::locale::facet.base", [4 x i8], %struct.__locale_struct*, i8, [7 x i8], i32*, i32*, i16*, i8, [256 x i8], [256 x i8], i8, [6 x i8] }>
%"class.std::locale::facet.base" = type <{ i32 (...)**, i32 }>
%struct.__locale_struct = type { [13 x %struct.__locale_data*], i16*, i32*, i32*, [13 x i8*] }
%struct.__locale_data = type opaque
%"class.std::num_put" = type { %"class.std::locale::facet.base", [4 x i8] }
%"class.std::num_get" = type { %"class.std::locale::facet.base", [4 x i8] }
%"class.std::basic_istream" = type { i32 (...)**, i64, %"class.std::basic_ios" }
%"class.std::invalid_argument" = type { %"class.std::logic_error" }
%"class.std::logic_error" = type { %"class.std::exception", %"struct.std::__cow_string" }
%"struct.std::__cow_string" = type { %union.anon.14 }
%union.anon.14 = type { i8* }
%"class.std::vector.18" = type { %"struct.std::_Vector_base.19" }
%"struct.std::_Vector_base.19" = type { %"struct.std::_Vector_base<Field *, std::allocator<Field *>>::_Vector_impl" }
%"struct.std::_Vector_base<Field *, std::allocator<Field *>>::_Vector_impl" = type { %"struct.std::_Vector_base<Field *, std::allocator<Field *>>::_Vector_impl_data" }
%"struct.std::_Vector_base<Field *, std::allocator<Field *>>::_Vector_impl_data" = type { %struct.Field**, %struct.Field**, %struct.Field** }

$_ZN6LayoutC2ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE = comdat any

$_ZN6LayoutD2Ev = comdat any

$_ZN6Layout5placeEv = comdat any

$_ZNSt6vectorI5FieldSaIS0_EED2Ev = comdat any

$_ZNSt6vectorI5FieldSaIS0_EE17_M_realloc_insertIJS0_EEEvN9__gnu_cxx17__normal_iteratorIPS0_S2_EEDpOT_ = comdat any

$_ZStplIcSt11char_traitsIcESaIcEENSt7__cxx1112basic_stringIT_T0_T1_EEPKS5_RKS8_ = comdat any

$_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7reserveEm = comdat any

$_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_mutateEmmPKcm = comdat any

$_ZNSt6vectorIP5FieldSaIS1_EE17_M_realloc_insertIJS1_EEEvN9__gnu_cxx17__normal_iteratorIPS1_S3_EEDpOT_ = comdat any

$_ZSt21__inplace_stable_sortIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEENS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_ = comdat any

$_ZSt22__stable_sort_adaptiveIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEES4_lNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_T1_T2_ = comdat any

$_ZSt22__merge_without_bufferIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEElNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_SG_T0_SH_T1_ = comdat any

$_ZNSt3_V28__rotateIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS4_SaIS4_EEEEEET_SA_SA_SA_St26random_access_iterator_tag = comdat any

$_ZSt16__merge_adaptiveIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEElS4_NS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_SG_T0_SH_T1_SH_T2_ = comdat any

$_ZSt22__chunk_insertion_sortIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEElNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_T1_ = comdat any

$_ZSt17__merge_sort_loopIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEES4_lNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_T1_T2_ = comdat any

$_ZSt17__merge_sort_loopIPP5FieldN9__gnu_cxx17__normal_iteratorIS2_St6vectorIS1_SaIS1_EEEElNS3_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS0_SD_E_EEEvT_SG_T0_T1_T2_ = comdat any

$_ZNSt6vectorIiSaIiEE17_M_realloc_insertIJiEEEvN9__gnu_cxx17__normal_iteratorIPiS1_EEDpOT_ = comdat any

@_ZTISt9exception = external constant i8*
@.str = private unnamed_addr constant [6 x i8] c"texel\00", align 1
@.str.1 = private unnamed_addr constant [33 x i8] c"r:u5@0.032 g:u6@0.016 b:u5@0.032\00", align 1
@.str.2 = private unnamed_addr constant [9 x i8] c"velocity\00", align 1
@.str.3 = private unnamed_addr constant [49 x i8] c"vx:s21@0.001 vy:s21@0.001 vz:s21@0.001 pinned:u1\00", align 1
@.str.4 = private unnamed_addr constant [9 x i8] c"particle\00", align 1
@.str.5 = private unnamed_addr constant [70 x i8] c"cell:u40 x:u10@0.001 y:u10@0.001 z:u10@0.001 J:s16@0.0002 material:u3\00", align 1
@.str.6 = private unnamed_addr constant [6 x i8] c"voxel\00", align 1
@.str.7 = private unnamed_addr constant [33 x i8] c"sdf:s12@0.01 weight:u8 label:u12\00", align 1
@stderr = external local_unnamed_addr global %struct._IO_FILE*, align 8
@.str.8 = private unnamed_addr constant [11 x i8] c"error: %s\0A\00", align 1
@.str.9 = private unnamed_addr constant [30 x i8] c"%s: %zu word(s), %.0f%% full\0A\00", align 1
@.str.10 = private unnamed_addr constant [39 x i8] c"  %-10s word %d bit %2d  max error %g\0A\00", align 1
@_ZTTNSt7__cxx1119basic_istringstreamIcSt11char_traitsIcESaIcEEE = external unnamed_addr constant [4 x i8*], align 8
@_ZTVNSt7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEEE = external unnamed_addr constant { [16 x i8*] }, align 8
@_ZTVSt15basic_streambufIcSt11char_traitsIcEE = external unnamed_addr constant { [16 x i8*] }, align 8
@.str.12 = private unnamed_addr constant [24 x i8] c"basic_string::_M_create\00", align 1
@.str.13 = private unnamed_addr constant [26 x i8] c"vector::_M_realloc_insert\00", align 1
@.str.14 = private unnamed_addr constant [12 x i8] c"bad field: \00", align 1
@_ZTISt16invalid_argument = external constant i8*
@.str.15 = private unnamed_addr constant [21 x i8] c"basic_string::append\00", align 1
@.str.16 = private unnamed_addr constant [21 x i8] c"basic_string::substr\00", align 1
@.str.17 = private unnamed_addr constant [55 x i8] c"%s: __pos (which is %zu) > this->size() (which is %zu)\00", align 1
@.str.19 = private unnamed_addr constant [5 x i8] c"stoi\00", align 1
@.str.20 = private unnamed_addr constant [5 x i8] c"stod\00", align 1
@_ZSt7nothrow = external global %"struct.std::nothrow_t", align 1
@.str.21 = private unnamed_addr constant [49 x i8] c"cannot create std::vector larger than max_size()\00", align 1

; Function Attrs: norecurse uwtable
define dso_local noundef i32 @main() local_unnamed_addr #0 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) {
  %1 = alloca %"class.std::__cxx11::basic_string", align 8
  %2 = alloca %"class.std::__cxx11::basic_string", align 8
  %3 = alloca %"class.std::__cxx11::basic_string", align 8
  %4 = alloca %"class.std::__cxx11::basic_string", align 8
  %5 = bitcast %"class.std::__cxx11::basic_string"* %1 to i8*
  call void @llvm.lifetime.start.p0i8(i64 32, i8* nonnull %5) #21
  %6 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %1, i64 0, i32 2
  %7 = bitcast %"class.std::__cxx11::basic_string"* %1 to %union.anon**
  store %union.anon* %6, %union.anon** %7, align 8, !tbaa !5
  %8 = invoke noalias noundef nonnull dereferenceable(33) i8* @_Znwm(i64 noundef 33) #22
          to label %9 unwind label %73

9:                                                ; preds = %0
  %10 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %1, i64 0, i32 0, i32 0
  store i8* %8, i8** %10, align 8, !tbaa !10
  %11 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %1, i64 0, i32 2, i32 0
  store i64 32, i64* %11, align 8, !tbaa !13
  %12 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %1, i64 0, i32 0, i32 0
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* noundef nonnull align 1 dereferenceable(32) %8, i8* noundef nonnull align 1 dereferenceable(32) getelementptr inbounds ([33 x i8], [33 x i8]* @.str.1, i64 0, i64 0), i64 32, i1 false) #21
  %13 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %1, i64 0, i32 1
  store i64 32, i64* %13, align 8, !tbaa !14
  %14 = load i8*, i8** %12, align 8, !tbaa !10
  %15 = getelementptr inbounds i8, i8* %14, i64 32
  store i8 0, i8* %15, align 1, !tbaa !13
  invoke fastcc void @_ZL6reportPKcRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEi(i8* noundef getelementptr inbounds ([6 x i8], [6 x i8]* @.str, i64 0, i64 0), %"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32) %1, i32 noundef 64)
          to label %16 unwind label %75

16:                                               ; preds = %9
  %17 = load i8*, i8** %12, align 8, !tbaa !10
  %18 = bitcast %union.anon* %6 to i8*
  %19 = icmp eq i8* %17, %18
  br i1 %19, label %21, label %20

20:                                               ; preds = %16
  call void @_ZdlPv(i8* noundef %17) #23
  br label %21

21:                                               ; preds = %16, %20
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %5) #21
  %22 = bitcast %"class.std::__cxx11::basic_string"* %2 to i8*
  call void @llvm.lifetime.start.p0i8(i64 32, i8* nonnull %22) #21
  %23 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %2, i64 0, i32 2
  %24 = bitcast %"class.std::__cxx11::basic_string"* %2 to %union.anon**
  store %union.anon* %23, %union.anon** %24, align 8, !tbaa !5
  %25 = invoke noalias noundef nonnull dereferenceable(49) i8* @_Znwm(i64 noundef 49) #22
          to label %26 unwind label %83

26:                                               ; preds = %21
  %27 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %2, i64 0, i32 0, i32 0
  store i8* %25, i8** %27, align 8, !tbaa !10
  %28 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %2, i64 0, i32 2, i32 0
  store i64 48, i64* %28, align 8, !tbaa !13
  %29 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %2, i64 0, i32 0, i32 0
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* noundef nonnull align 1 dereferenceable(48) %25, i8* noundef nonnull align 1 dereferenceable(48) getelementptr inbounds ([49 x i8], [49 x i8]* @.str.3, i64 0, i64 0), i64 48, i1 false) #21
  %30 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %2, i64 0, i32 1
  store i64 48, i64* %30, align 8, !tbaa !14
  %31 = load i8*, i8** %29, align 8, !tbaa !10
  %32 = getelementptr inbounds i8, i8* %31, i64 48
  store i8 0, i8* %32, align 1, !tbaa !13
  invoke fastcc void @_ZL6reportPKcRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEi(i8* noundef getelementptr inbounds ([9 x i8], [9 x i8]* @.str.2, i64 0, i64 0), %"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32) %2, i32 noundef 256)
          to label %33 unwind label %85

33:                                               ; preds = %26
  %34 = load i8*, i8** %29, align 8, !tbaa !10
  %35 = bitcast %union.anon* %23 to i8*
  %36 = icmp eq i8* %34, %35
  br i1 %36, label %38, label %37

37:                                               ; preds = %33
  call void @_ZdlPv(i8* noundef %34) #23
  br label %38

38:                                               ; preds = %33, %37
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %22) #21
  %39 = bitcast %"class.std::__cxx11::basic_string"* %3 to i8*
  call void @llvm.lifetime.start.p0i8(i64 32, i8* nonnull %39) #21
  %40 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %3, i64 0, i32 2
  %41 = bitcast %"class.std::__cxx11::basic_string"* %3 to %union.anon**
  store %union.anon* %40, %union.anon** %41, align 8, !tbaa !5
  %42 = invoke noalias noundef nonnull dereferenceable(70) i8* @_Znwm(i64 noundef 70) #22
          to label %43 unwind label %93

43:                                               ; preds = %38
  %44 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %3, i64 0, i32 0, i32 0
  store i8* %42, i8** %44, align 8, !tbaa !10
  %45 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %3, i64 0, i32 2, i32 0
  store i64 69, i64* %45, align 8, !tbaa !13
  %46 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %3, i64 0, i32 0, i32 0
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* noundef nonnull align 1 dereferenceable(69) %42, i8* noundef nonnull align 1 dereferenceable(69) getelementptr inbounds ([70 x i8], [70 x i8]* @.str.5, i64 0, i64 0), i64 69, i1 false) #21
  %47 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %3, i64 0, i32 1
  store i64 69, i64* %47, align 8, !tbaa !14
  %48 = load i8*, i8** %46, align 8, !tbaa !10
  %49 = getelementptr inbounds i8, i8* %48, i64 69
  store i8 0, i8* %49, align 1, !tbaa !13
  invoke fastcc void @_ZL6reportPKcRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEi(i8* noundef getelementptr inbounds ([9 x i8], [9 x i8]* @.str.4, i64 0, i64 0), %"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32) %3, i32 noundef 256)
          to label %50 unwind label %95

50:                                               ; preds = %43
  %51 = load i8*, i8** %46, align 8, !tbaa !10
  %52 = bitcast %union.anon* %40 to i8*
  %53 = icmp eq i8* %51, %52
  br i1 %53, label %55, label %54

54:                                               ; preds = %50
  call void @_ZdlPv(i8* noundef %51) #23
  br label %55

55:                                               ; preds = %50, %54
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %39) #21
  %56 = bitcast %"class.std::__cxx11::basic_string"* %4 to i8*
  call void @llvm.lifetime.start.p0i8(i64 32, i8* nonnull %56) #21
  %57 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %4, i64 0, i32 2
  %58 = bitcast %"class.std::__cxx11::basic_string"* %4 to %union.anon**
  store %union.anon* %57, %union.anon** %58, align 8, !tbaa !5
  %59 = invoke noalias noundef nonnull dereferenceable(33) i8* @_Znwm(i64 noundef 33) #22
          to label %60 unwind label %103

60:                                               ; preds = %55
  %61 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %4, i64 0, i32 0, i32 0
  store i8* %59, i8** %61, align 8, !tbaa !10
  %62 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %4, i64 0, i32 2, i32 0
  store i64 32, i64* %62, align 8, !tbaa !13
  %63 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %4, i64 0, i32 0, i32 0
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* noundef nonnull align 1 dereferenceable(32) %59, i8* noundef nonnull align 1 dereferenceable(32) getelementptr inbounds ([33 x i8], [33 x i8]* @.str.7, i64 0, i64 0), i64 32, i1 false) #21
  %64 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %4, i64 0, i32 1
  store i64 32, i64* %64, align 8, !tbaa !14
  %65 = load i8*, i8** %63, align 8, !tbaa !10
  %66 = getelementptr inbounds i8, i8* %65, i64 32
  store i8 0, i8* %66, align 1, !tbaa !13
  invoke fastcc void @_ZL6reportPKcRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEi(i8* noundef getelementptr inbounds ([6 x i8], [6 x i8]* @.str.6, i64 0, i64 0), %"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32) %4, i32 noundef 128)
          to label %67 unwind label %105

67:                                               ; preds = %60
  %68 = load i8*, i8** %63, align 8, !tbaa !10
  %69 = bitcast %union.anon* %57 to i8*
  %70 = icmp eq i8* %68, %69
  br i1 %70, label %72, label %71

71:                                               ; preds = %67
  call void @_ZdlPv(i8* noundef %68) #23
  br label %72

72:                                               ; preds = %67, %71
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %56) #21
  br label %129

73:                                               ; preds = %0
  %74 = landingpad { i8*, i32 }
          cleanup
          catch i8* bitcast (i8** @_ZTISt9exception to i8*)
  br label %81

75:                                               ; preds = %9
  %76 = landingpad { i8*, i32 }
          cleanup
          catch i8* bitcast (i8** @_ZTISt9exception to i8*)
  %77 = load i8*, i8** %12, align 8, !tbaa !10
  %78 = bitcast %union.anon* %6 to i8*
  %79 = icmp eq i8* %77, %78
  br i1 %79, label %81, label %80

80:                                               ; preds = %75
  call void @_ZdlPv(i8* noundef %77) #23
  br label %81

81:                                               ; preds = %80, %75, %73
  %82 = phi { i8*, i32 } [ %74, %73 ], [ %76, %75 ], [ %76, %80 ]
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %5) #21
  br label %113

83:                                               ; preds = %21
  %84 = landingpad { i8*, i32 }
          cleanup
          catch i8* bitcast (i8** @_ZTISt9exception to i8*)
  br label %91

85:                                               ; preds = %26
  %86 = landingpad { i8*, i32 }
          cleanup
          catch i8* bitcast (i8** @_ZTISt9exception to i8*)
  %87 = load i8*, i8** %29, align 8, !tbaa !10
  %88 = bitcast %union.anon* %23 to i8*
  %89 = icmp eq i8* %87, %88
  br i1 %89, label %91, label %90

90:                                               ; preds = %85
  call void @_ZdlPv(i8* noundef %87) #23
  br label %91

91:                                               ; preds = %90, %85, %83
  %92 = phi { i8*, i32 } [ %84, %83 ], [ %86, %85 ], [ %86, %90 ]
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %22) #21
  br label %113

93:                                               ; preds = %38
  %94 = landingpad { i8*, i32 }
          cleanup
          catch i8* bitcast (i8** @_ZTISt9exception to i8*)
  br label %101

95:                                               ; preds = %43
  %96 = landingpad { i8*, i32 }
          cleanup
          catch i8* bitcast (i8** @_ZTISt9exception to i8*)
  %97 = load i8*, i8** %46, align 8, !tbaa !10
  %98 = bitcast %union.anon* %40 to i8*
  %99 = icmp eq i8* %97, %98
  br i1 %99, label %101, label %100

100:                                              ; preds = %95
  call void @_ZdlPv(i8* noundef %97) #23
  br label %101

101:                                              ; preds = %100, %95, %93
  %102 = phi { i8*, i32 } [ %94, %93 ], [ %96, %95 ], [ %96, %100 ]
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %39) #21
  br label %113

103:                                              ; preds = %55
  %104 = landingpad { i8*, i32 }
          cleanup
          catch i8* bitcast (i8** @_ZTISt9exception to i8*)
  br label %111

105:                                              ; preds = %60
  %106 = landingpad { i8*, i32 }
          cleanup
          catch i8* bitcast (i8** @_ZTISt9exception to i8*)
  %107 = load i8*, i8** %63, align 8, !tbaa !10
  %108 = bitcast %union.anon* %57 to i8*
  %109 = icmp eq i8* %107, %108
  br i1 %109, label %111, label %110

110:                                              ; preds = %105
  call void @_ZdlPv(i8* noundef %107) #23
  br label %111

111:                                              ; preds = %110, %105, %103
  %112 = phi { i8*, i32 } [ %104, %103 ], [ %106, %105 ], [ %106, %110 ]
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %56) #21
  br label %113

113:                                              ; preds = %111, %101, %91, %81
  %114 = phi { i8*, i32 } [ %112, %111 ], [ %102, %101 ], [ %92, %91 ], [ %82, %81 ]
  %115 = extractvalue { i8*, i32 } %114, 1
  %116 = call i32 @llvm.eh.typeid.for(i8* bitcast (i8** @_ZTISt9exception to i8*)) #21
  %117 = icmp eq i32 %115, %116
  br i1 %117, label %118, label %131

118:                                              ; preds = %113
  %119 = extractvalue { i8*, i32 } %114, 0
  %120 = call i8* @__cxa_begin_catch(i8* %119) #21
  %121 = bitcast i8* %120 to %"class.std::exception"*
  %122 = load %struct._IO_FILE*, %struct._IO_FILE** @stderr, align 8, !tbaa !15
  %123 = bitcast i8* %120 to i8* (%"class.std::exception"*)***
  %124 = load i8* (%"class.std::exception"*)**, i8* (%"class.std::exception"*)*** %123, align 8, !tbaa !16
  %125 = getelementptr inbounds i8* (%"class.std::exception"*)*, i8* (%"class.std::exception"*)** %124, i64 2
  %126 = load i8* (%"class.std::exception"*)*, i8* (%"class.std::exception"*)** %125, align 8
  %127 = call noundef i8* %126(%"class.std::exception"* noundef nonnull align 8 dereferenceable(8) %121) #21
  %128 = call i32 (%struct._IO_FILE*, i8*, ...) @fprintf(%struct._IO_FILE* noundef %122, i8* noundef getelementptr inbounds ([11 x i8], [11 x i8]* @.str.8, i64 0, i64 0), i8* noundef %127) #24
  call void @__cxa_end_catch()
  br label %129

129:                                              ; preds = %72, %118
  %130 = phi i32 [ 0, %72 ], [ 1, %118 ]
  ret i32 %130

131:                                              ; preds = %113
  resume { i8*, i32 } %114
}

; Function Attrs: norecurse uwtable
define internal fastcc void @_ZL6reportPKcRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEi(i8* noundef %0, %"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32) %1, i32 noundef %2) unnamed_addr #0 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) {
  %4 = alloca %class.Layout, align 8
  %5 = bitcast %class.Layout* %4 to i8*
  call void @llvm.lifetime.start.p0i8(i64 48, i8* nonnull %5) #21
  call void @_ZN6LayoutC2ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(%class.Layout* noundef nonnull align 8 dereferenceable(48) %4, %"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32) %1)
  %6 = getelementptr inbounds %class.Layout, %class.Layout* %4, i64 0, i32 1, i32 0, i32 0, i32 0, i32 1
  %7 = load i32*, i32** %6, align 8, !tbaa !18
  %8 = getelementptr inbounds %class.Layout, %class.Layout* %4, i64 0, i32 1, i32 0, i32 0, i32 0, i32 0
  %9 = load i32*, i32** %8, align 8, !tbaa !20
  %10 = ptrtoint i32* %7 to i64
  %11 = ptrtoint i32* %9 to i64
  %12 = sub i64 %10, %11
  %13 = ashr exact i64 %12, 2
  %14 = icmp eq i32* %9, %7
  br i1 %14, label %24, label %17

15:                                               ; preds = %17
  %16 = sitofp i32 %21 to double
  br label %24

17:                                               ; preds = %3, %17
  %18 = phi i32 [ %21, %17 ], [ 0, %3 ]
  %19 = phi i32* [ %22, %17 ], [ %9, %3 ]
  %20 = load i32, i32* %19, align 4, !tbaa !21
  %21 = add nsw i32 %20, %18
  %22 = getelementptr inbounds i32, i32* %19, i64 1
  %23 = icmp eq i32* %22, %7
  br i1 %23, label %15, label %17, !llvm.loop !23

24:                                               ; preds = %3, %15
  %25 = phi double [ 0.000000e+00, %3 ], [ %16, %15 ]
  %26 = shl i64 %12, 4
  %27 = uitofp i64 %26 to double
  %28 = fdiv double %25, %27
  %29 = fmul double %28, 1.000000e+02
  %30 = call i32 (i8*, ...) @printf(i8* noundef nonnull dereferenceable(1) getelementptr inbounds ([30 x i8], [30 x i8]* @.str.9, i64 0, i64 0), i8* noundef %0, i64 noundef %13, double noundef %29)
  %31 = load i32*, i32** %6, align 8, !tbaa !18
  %32 = load i32*, i32** %8, align 8, !tbaa !20
  %33 = ptrtoint i32* %31 to i64
  %34 = ptrtoint i32* %32 to i64
  %35 = sub i64 %33, %34
  %36 = ashr exact i64 %35, 2
  %37 = zext i32 %2 to i64
  %38 = mul i64 %36, %37
  %39 = icmp ugt i64 %38, 1152921504606846975
  br i1 %39, label %40, label %42

40:                                               ; preds = %24
  invoke void @_ZSt20__throw_length_errorPKc(i8* noundef getelementptr inbounds ([49 x i8], [49 x i8]* @.str.21, i64 0, i64 0)) #25
          to label %41 unwind label %110

41:                                               ; preds = %40
  unreachable

42:                                               ; preds = %24
  %43 = icmp eq i64 %38, 0
  br i1 %43, label %49, label %44

44:                                               ; preds = %42
  %45 = shl i64 %38, 3
  %46 = invoke noalias noundef nonnull i8* @_Znwm(i64 noundef %45) #22
          to label %47 unwind label %110

47:                                               ; preds = %44
  %48 = bitcast i8* %46 to i64*
  br label %49

49:                                               ; preds = %47, %42
  %50 = phi i64* [ %48, %47 ], [ null, %42 ]
  br i1 %43, label %58, label %51

51:                                               ; preds = %49
  store i64 0, i64* %50, align 8, !tbaa !25
  %52 = icmp eq i64 %38, 1
  br i1 %52, label %58, label %53

53:                                               ; preds = %51
  %54 = getelementptr i64, i64* %50, i64 1
  %55 = bitcast i64* %54 to i8*
  %56 = shl i64 %38, 3
  %57 = add i64 %56, -8
  call void @llvm.memset.p0i8.i64(i8* align 8 %55, i8 0, i64 %57, i1 false), !tbaa !25
  br label %58

58:                                               ; preds = %53, %51, %49
  %59 = getelementptr inbounds %class.Layout, %class.Layout* %4, i64 0, i32 0, i32 0, i32 0, i32 0, i32 0
  %60 = load %struct.Field*, %struct.Field** %59, align 8, !tbaa !15
  %61 = getelementptr inbounds %class.Layout, %class.Layout* %4, i64 0, i32 0, i32 0, i32 0, i32 0, i32 1
  %62 = load %struct.Field*, %struct.Field** %61, align 8, !tbaa !15
  %63 = icmp eq %struct.Field* %60, %62
  br i1 %63, label %78, label %64

64:                                               ; preds = %58
  %65 = icmp sgt i32 %2, 0
  %66 = zext i32 %2 to i64
  br label %67

67:                                               ; preds = %64, %112
  %68 = phi %struct.Field* [ %60, %64 ], [ %122, %112 ]
  %69 = phi i64 [ -7046029254386353131, %64 ], [ %113, %112 ]
  br i1 %65, label %70, label %112

70:                                               ; preds = %67
  %71 = getelementptr inbounds %struct.Field, %struct.Field* %68, i64 0, i32 1, i32 1
  %72 = getelementptr inbounds %struct.Field, %struct.Field* %68, i64 0, i32 1, i32 0
  %73 = getelementptr inbounds %struct.Field, %struct.Field* %68, i64 0, i32 1, i32 2
  %74 = getelementptr inbounds %struct.Field, %struct.Field* %68, i64 0, i32 1, i32 1
  %75 = getelementptr inbounds %struct.Field, %struct.Field* %68, i64 0, i32 1, i32 0
  %76 = getelementptr inbounds %struct.Field, %struct.Field* %68, i64 0, i32 3
  %77 = getelementptr inbounds %struct.Field, %struct.Field* %68, i64 0, i32 2
  br label %124

78:                                               ; preds = %112, %58
  %79 = icmp eq i64* %50, null
  br i1 %79, label %82, label %80

80:                                               ; preds = %78
  %81 = bitcast i64* %50 to i8*
  call void @_ZdlPv(i8* noundef %81) #23
  br label %82

82:                                               ; preds = %78, %80
  %83 = load i32*, i32** %8, align 8, !tbaa !20
  %84 = icmp eq i32* %83, null
  br i1 %84, label %87, label %85

85:                                               ; preds = %82
  %86 = bitcast i32* %83 to i8*
  call void @_ZdlPv(i8* noundef %86) #23
  br label %87

87:                                               ; preds = %85, %82
  %88 = getelementptr inbounds %class.Layout, %class.Layout* %4, i64 0, i32 0, i32 0, i32 0, i32 0, i32 0
  %89 = load %struct.Field*, %struct.Field** %88, align 8, !tbaa !26
  %90 = getelementptr inbounds %class.Layout, %class.Layout* %4, i64 0, i32 0, i32 0, i32 0, i32 0, i32 1
  %91 = load %struct.Field*, %struct.Field** %90, align 8, !tbaa !28
  %92 = icmp eq %struct.Field* %89, %91
  br i1 %92, label %104, label %93

93:                                               ; preds = %87, %101
  %94 = phi %struct.Field* [ %102, %101 ], [ %89, %87 ]
  %95 = getelementptr inbounds %struct.Field, %struct.Field* %94, i64 0, i32 0, i32 0, i32 0
  %96 = load i8*, i8** %95, align 8, !tbaa !10
  %97 = getelementptr inbounds %struct.Field, %struct.Field* %94, i64 0, i32 0, i32 2
  %98 = bitcast %union.anon* %97 to i8*
  %99 = icmp eq i8* %96, %98
  br i1 %99, label %101, label %100

100:                                              ; preds = %93
  call void @_ZdlPv(i8* noundef %96) #23
  br label %101

101:                                              ; preds = %100, %93
  %102 = getelementptr inbounds %struct.Field, %struct.Field* %94, i64 1
  %103 = icmp eq %struct.Field* %102, %91
  br i1 %103, label %104, label %93, !llvm.loop !29

104:                                              ; preds = %101, %87
  %105 = load %struct.Field*, %struct.Field** %88, align 8, !tbaa !26
  %106 = icmp eq %struct.Field* %105, null
  br i1 %106, label %109, label %107

107:                                              ; preds = %104
  %108 = bitcast %struct.Field* %105 to i8*
  call void @_ZdlPv(i8* noundef %108) #23
  br label %109

109:                                              ; preds = %104, %107
  call void @llvm.lifetime.end.p0i8(i64 48, i8* nonnull %5) #21
  ret void

110:                                              ; preds = %44, %40
  %111 = landingpad { i8*, i32 }
          cleanup
  call void @_ZN6LayoutD2Ev(%class.Layout* noundef nonnull align 8 dereferenceable(48) %4) #21
  call void @llvm.lifetime.end.p0i8(i64 48, i8* nonnull %5) #21
  resume { i8*, i32 } %111

112:                                              ; preds = %124, %67
  %113 = phi i64 [ %69, %67 ], [ %155, %124 ]
  %114 = phi double [ 0.000000e+00, %67 ], [ %210, %124 ]
  %115 = getelementptr inbounds %struct.Field, %struct.Field* %68, i64 0, i32 0, i32 0, i32 0
  %116 = load i8*, i8** %115, align 8, !tbaa !10
  %117 = getelementptr inbounds %struct.Field, %struct.Field* %68, i64 0, i32 2
  %118 = load i32, i32* %117, align 8, !tbaa !31
  %119 = getelementptr inbounds %struct.Field, %struct.Field* %68, i64 0, i32 3
  %120 = load i32, i32* %119, align 4, !tbaa !36
  %121 = call i32 (i8*, ...) @printf(i8* noundef nonnull dereferenceable(1) getelementptr inbounds ([39 x i8], [39 x i8]* @.str.10, i64 0, i64 0), i8* noundef %116, i32 noundef %118, i32 noundef %120, double noundef %114)
  %122 = getelementptr inbounds %struct.Field, %struct.Field* %68, i64 1
  %123 = icmp eq %struct.Field* %122, %62
  br i1 %123, label %78, label %67, !llvm.loop !37

124:                                              ; preds = %70, %124
  %125 = phi i64 [ 0, %70 ], [ %211, %124 ]
  %126 = phi double [ 0.000000e+00, %70 ], [ %210, %124 ]
  %127 = phi i64 [ %69, %70 ], [ %155, %124 ]
  %128 = load i32*, i32** %6, align 8, !tbaa !18
  %129 = load i32*, i32** %8, align 8, !tbaa !20
  %130 = ptrtoint i32* %128 to i64
  %131 = ptrtoint i32* %129 to i64
  %132 = sub i64 %130, %131
  %133 = ashr exact i64 %132, 2
  %134 = mul i64 %133, %125
  %135 = getelementptr inbounds i64, i64* %50, i64 %134
  %136 = load i8, i8* %71, align 4, !tbaa !38, !range !39
  %137 = icmp eq i8 %136, 0
  %138 = load i32, i32* %72, align 8
  %139 = add nsw i32 %138, -1
  %140 = zext i32 %139 to i64
  %141 = shl i64 -1, %140
  %142 = sitofp i64 %141 to double
  %143 = select i1 %137, double 0.000000e+00, double %142
  %144 = zext i8 %136 to i32
  %145 = sub nsw i32 %138, %144
  %146 = zext i32 %145 to i64
  %147 = shl nsw i64 -1, %146
  %148 = xor i64 %147, -1
  %149 = sitofp i64 %148 to double
  %150 = shl i64 %127, 13
  %151 = xor i64 %150, %127
  %152 = lshr i64 %151, 7
  %153 = xor i64 %152, %151
  %154 = shl i64 %153, 17
  %155 = xor i64 %154, %153
  %156 = fsub double %149, %143
  %157 = lshr i64 %155, 11
  %158 = uitofp i64 %157 to double
  %159 = call double @ldexp(double noundef %158, i32 noundef -53) #21
  %160 = call double @llvm.fmuladd.f64(double %156, double %159, double %143) #21
  %161 = load double, double* %73, align 8, !tbaa !40
  %162 = fmul double %161, %160
  %163 = fdiv double %162, %161
  %164 = call i64 @llround(double noundef %163) #21
  %165 = load i8, i8* %74, align 4, !tbaa !38, !range !39
  %166 = icmp eq i8 %165, 0
  %167 = load i32, i32* %75, align 8
  %168 = add nsw i32 %167, -1
  %169 = zext i32 %168 to i64
  %170 = shl i64 -1, %169
  %171 = select i1 %166, i64 0, i64 %170
  %172 = zext i8 %165 to i32
  %173 = sub nsw i32 %167, %172
  %174 = zext i32 %173 to i64
  %175 = shl nsw i64 -1, %174
  %176 = xor i64 %175, -1
  %177 = icmp slt i64 %164, %171
  %178 = select i1 %177, i64 %171, i64 %164
  %179 = icmp sgt i64 %178, %176
  %180 = select i1 %179, i64 %176, i64 %178
  %181 = shl nsw i32 -1, %167
  %182 = xor i32 %181, -1
  %183 = zext i32 %182 to i64
  %184 = load i32, i32* %76, align 4, !tbaa !36
  %185 = zext i32 %184 to i64
  %186 = shl i64 %183, %185
  %187 = load i32, i32* %77, align 8, !tbaa !31
  %188 = sext i32 %187 to i64
  %189 = getelementptr inbounds i64, i64* %135, i64 %188
  %190 = load i64, i64* %189, align 8, !tbaa !25
  %191 = xor i64 %186, -1
  %192 = and i64 %190, %191
  %193 = shl i64 %180, %185
  %194 = and i64 %193, %186
  %195 = or i64 %194, %192
  store i64 %195, i64* %189, align 8, !tbaa !25
  %196 = lshr i64 %195, %185
  %197 = and i64 %196, %183
  %198 = xor i1 %166, true
  %199 = icmp sgt i64 %197, %176
  %200 = select i1 %198, i1 %199, i1 false
  %201 = shl i64 -2, %169
  %202 = select i1 %200, i64 %201, i64 0
  %203 = add nsw i64 %202, %197
  %204 = sitofp i64 %203 to double
  %205 = load double, double* %73, align 8, !tbaa !41
  %206 = fmul double %205, %204
  %207 = fsub double %206, %162
  %208 = call double @llvm.fabs.f64(double %207)
  %209 = fcmp olt double %126, %208
  %210 = select i1 %209, double %208, double %126
  %211 = add nuw nsw i64 %125, 1
  %212 = icmp eq i64 %211, %66
  br i1 %212, label %112, label %124, !llvm.loop !42
}

; Function Attrs: argmemonly mustprogress nofree nosync nounwind willreturn
declare void @llvm.lifetime.start.p0i8(i64 immarg, i8* nocapture) #1

declare i32 @__gxx_personality_v0(...)

; Function Attrs: argmemonly mustprogress nofree nosync nounwind willreturn
declare void @llvm.lifetime.end.p0i8(i64 immarg, i8* nocapture) #1

; Function Attrs: nofree nosync nounwind readnone
declare i32 @llvm.eh.typeid.for(i8*) #2

declare i8* @__cxa_begin_catch(i8*) local_unnamed_addr

; Function Attrs: nofree nounwind
declare noundef i32 @fprintf(%struct._IO_FILE* nocapture noundef, i8* nocapture noundef readonly, ...) local_unnamed_addr #3

declare void @__cxa_end_catch() local_unnamed_addr

; Function Attrs: uwtable
define linkonce_odr dso_local void @_ZN6LayoutC2ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(%class.Layout* noundef nonnull align 8 dereferenceable(48) %0, %"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32) %1) unnamed_addr #4 comdat align 2 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) {
  %3 = alloca i8*, align 8
  %4 = alloca i8*, align 8
  %5 = alloca %"class.std::__cxx11::basic_string", align 8
  %6 = alloca %"class.std::__cxx11::basic_string", align 8
  %7 = alloca %"class.std::__cxx11::basic_string", align 8
  %8 = alloca %"class.std::__cxx11::basic_string", align 8
  %9 = alloca %"class.std::__cxx11::basic_istringstream", align 8
  %10 = alloca %"class.std::__cxx11::basic_string", align 8
  %11 = alloca %struct.Field, align 8
  %12 = getelementptr inbounds %class.Layout, %class.Layout* %0, i64 0, i32 0
  %13 = bitcast %"class.std::__cxx11::basic_istringstream"* %9 to i8*
  %14 = bitcast %class.Layout* %0 to i8*
  call void @llvm.memset.p0i8.i64(i8* noundef nonnull align 8 dereferenceable(48) %14, i8 0, i64 48, i1 false)
  call void @llvm.lifetime.start.p0i8(i64 384, i8* nonnull %13) #21
  invoke void @_ZNSt7__cxx1119basic_istringstreamIcSt11char_traitsIcESaIcEEC1ERKNS_12basic_stringIcS2_S3_EESt13_Ios_Openmode(%"class.std::__cxx11::basic_istringstream"* noundef nonnull align 8 dereferenceable(120) %9, %"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32) %1, i32 noundef 8)
          to label %15 unwind label %90

15:                                               ; preds = %2
  %16 = bitcast %"class.std::__cxx11::basic_string"* %10 to i8*
  call void @llvm.lifetime.start.p0i8(i64 32, i8* nonnull %16) #21
  %17 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %10, i64 0, i32 2
  %18 = bitcast %"class.std::__cxx11::basic_string"* %10 to %union.anon**
  store %union.anon* %17, %union.anon** %18, align 8, !tbaa !5
  %19 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %10, i64 0, i32 1
  store i64 0, i64* %19, align 8, !tbaa !14
  %20 = bitcast %union.anon* %17 to i8*
  store i8 0, i8* %20, align 8, !tbaa !13
  %21 = bitcast %"class.std::__cxx11::basic_istringstream"* %9 to %"class.std::basic_istream"*
  %22 = bitcast %struct.Field* %11 to i8*
  %23 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %10, i64 0, i32 0, i32 0
  %24 = getelementptr inbounds %struct.Field, %struct.Field* %11, i64 0, i32 0, i32 2
  %25 = bitcast %struct.Field* %11 to %union.anon**
  %26 = getelementptr inbounds %struct.Field, %struct.Field* %11, i64 0, i32 0, i32 1
  %27 = bitcast %union.anon* %24 to i8*
  %28 = getelementptr inbounds %struct.Field, %struct.Field* %11, i64 0, i32 1, i32 0
  %29 = getelementptr inbounds %struct.Field, %struct.Field* %11, i64 0, i32 1, i32 1
  %30 = getelementptr inbounds %struct.Field, %struct.Field* %11, i64 0, i32 1, i32 2
  %31 = getelementptr inbounds %struct.Field, %struct.Field* %11, i64 0, i32 2
  %32 = getelementptr inbounds %struct.Field, %struct.Field* %11, i64 0, i32 3
  %33 = bitcast %"class.std::__cxx11::basic_string"* %6 to i8*
  %34 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %6, i64 0, i32 2
  %35 = bitcast %"class.std::__cxx11::basic_string"* %6 to %union.anon**
  %36 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %10, i64 0, i32 0, i32 0
  %37 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %6, i64 0, i32 0, i32 0
  %38 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %6, i64 0, i32 2, i32 0
  %39 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %6, i64 0, i32 0, i32 0
  %40 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %6, i64 0, i32 1
  %41 = getelementptr inbounds %struct.Field, %struct.Field* %11, i64 0, i32 0, i32 0, i32 0
  %42 = bitcast %union.anon* %34 to i8*
  %43 = getelementptr inbounds %struct.Field, %struct.Field* %11, i64 0, i32 0, i32 2, i32 0
  %44 = getelementptr inbounds %union.anon, %union.anon* %34, i64 0, i32 0
  %45 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %6, i64 0, i32 2, i32 0
  %46 = bitcast %"class.std::__cxx11::basic_string"* %7 to i8*
  %47 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %7, i64 0, i32 2
  %48 = bitcast %"class.std::__cxx11::basic_string"* %7 to %union.anon**
  %49 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %7, i64 0, i32 0, i32 0
  %50 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %7, i64 0, i32 2, i32 0
  %51 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %7, i64 0, i32 0, i32 0
  %52 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %7, i64 0, i32 1
  %53 = bitcast i8** %4 to i8*
  %54 = bitcast %union.anon* %47 to i8*
  %55 = bitcast %"class.std::__cxx11::basic_string"* %8 to i8*
  %56 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %8, i64 0, i32 2
  %57 = bitcast %"class.std::__cxx11::basic_string"* %8 to %union.anon**
  %58 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %8, i64 0, i32 0, i32 0
  %59 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %8, i64 0, i32 2, i32 0
  %60 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %8, i64 0, i32 0, i32 0
  %61 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %8, i64 0, i32 1
  %62 = bitcast i8** %3 to i8*
  %63 = bitcast %union.anon* %56 to i8*
  %64 = getelementptr inbounds %class.Layout, %class.Layout* %0, i64 0, i32 0, i32 0, i32 0, i32 0, i32 1
  %65 = getelementptr inbounds %class.Layout, %class.Layout* %0, i64 0, i32 0, i32 0, i32 0, i32 0, i32 2
  %66 = getelementptr inbounds %struct.Field, %struct.Field* %11, i64 0, i32 0, i32 2, i32 0
  %67 = getelementptr inbounds %struct.Field, %struct.Field* %11, i64 0, i32 1
  %68 = bitcast %struct.QuantType* %67 to i8*
  br label %69

69:                                               ; preds = %389, %15
  %70 = invoke noundef nonnull align 8 dereferenceable(16) %"class.std::basic_istream"* @_ZStrsIcSt11char_traitsIcESaIcEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_stringIS4_S5_T1_EE(%"class.std::basic_istream"* noundef nonnull align 8 dereferenceable(16) %21, %"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32) %10)
          to label %71 unwind label %92

71:                                               ; preds = %69
  %72 = bitcast %"class.std::basic_istream"* %70 to i8**
  %73 = load i8*, i8** %72, align 8, !tbaa !16
  %74 = getelementptr i8, i8* %73, i64 -24
  %75 = bitcast i8* %74 to i64*
  %76 = load i64, i64* %75, align 8
  %77 = getelementptr inbounds %"class.std::basic_istream", %"class.std::basic_istream"* %70, i64 0, i32 2, i32 0, i32 2
  %78 = bitcast i64* %77 to i8*
  %79 = getelementptr inbounds i8, i8* %78, i64 %76
  %80 = bitcast i8* %79 to i32*
  %81 = load i32, i32* %80, align 8, !tbaa !43
  %82 = and i32 %81, 5
  %83 = icmp eq i32 %82, 0
  br i1 %83, label %94, label %84

84:                                               ; preds = %71
  %85 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %10, i64 0, i32 0, i32 0
  %86 = load i8*, i8** %85, align 8, !tbaa !10
  %87 = icmp eq i8* %86, %20
  br i1 %87, label %89, label %88

88:                                               ; preds = %84
  call void @_ZdlPv(i8* noundef %86) #23
  br label %89

89:                                               ; preds = %84, %88
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %16) #21
  invoke void @_ZN6Layout5placeEv(%class.Layout* noundef nonnull align 8 dereferenceable(48) %0)
          to label %406 unwind label %433

90:                                               ; preds = %2
  %91 = landingpad { i8*, i32 }
          cleanup
  br label %437

92:                                               ; preds = %69
  %93 = landingpad { i8*, i32 }
          cleanup
  br label %399

94:                                               ; preds = %71
  call void @llvm.lifetime.start.p0i8(i64 56, i8* nonnull %22) #21
  call void @llvm.experimental.noalias.scope.decl(metadata !49)
  %95 = load i64, i64* %19, align 8, !tbaa !14, !noalias !49
  %96 = icmp eq i64 %95, 0
  br i1 %96, label %105, label %97

97:                                               ; preds = %94
  %98 = load i8*, i8** %23, align 8, !tbaa !10, !noalias !49
  %99 = call i8* @memchr(i8* noundef %98, i32 noundef 58, i64 noundef %95) #21
  %100 = icmp eq i8* %99, null
  %101 = ptrtoint i8* %99 to i64
  %102 = ptrtoint i8* %98 to i64
  %103 = sub i64 %101, %102
  %104 = select i1 %100, i64 -1, i64 %103
  br label %105

105:                                              ; preds = %97, %94
  %106 = phi i64 [ %104, %97 ], [ -1, %94 ]
  %107 = icmp eq i64 %106, -1
  br i1 %107, label %111, label %108

108:                                              ; preds = %105
  %109 = add i64 %106, 2
  %110 = icmp ult i64 %109, %95
  br i1 %110, label %132, label %111

111:                                              ; preds = %108, %105
  %112 = call i8* @__cxa_allocate_exception(i64 16) #21
  %113 = bitcast %"class.std::__cxx11::basic_string"* %5 to i8*
  call void @llvm.lifetime.start.p0i8(i64 32, i8* nonnull %113) #21, !noalias !49
  invoke void @_ZStplIcSt11char_traitsIcESaIcEENSt7__cxx1112basic_stringIT_T0_T1_EEPKS5_RKS8_(%"class.std::__cxx11::basic_string"* nonnull sret(%"class.std::__cxx11::basic_string") align 8 %5, i8* noundef getelementptr inbounds ([12 x i8], [12 x i8]* @.str.14, i64 0, i64 0), %"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32) %10)
          to label %114 unwind label %117

114:                                              ; preds = %111
  %115 = bitcast i8* %112 to %"class.std::invalid_argument"*
  invoke void @_ZNSt16invalid_argumentC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(%"class.std::invalid_argument"* noundef nonnull align 8 dereferenceable(16) %115, %"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32) %5)
          to label %116 unwind label %119

116:                                              ; preds = %114
  invoke void @__cxa_throw(i8* %112, i8* bitcast (i8** @_ZTISt16invalid_argument to i8*), i8* bitcast (void (%"class.std::invalid_argument"*)* @_ZNSt16invalid_argumentD1Ev to i8*)) #25
          to label %357 unwind label %119

117:                                              ; preds = %111
  %118 = landingpad { i8*, i32 }
          cleanup
  br label %128

119:                                              ; preds = %116, %114
  %120 = phi i1 [ false, %116 ], [ true, %114 ]
  %121 = landingpad { i8*, i32 }
          cleanup
  %122 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %5, i64 0, i32 0, i32 0
  %123 = load i8*, i8** %122, align 8, !tbaa !10, !noalias !49
  %124 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %5, i64 0, i32 2
  %125 = bitcast %union.anon* %124 to i8*
  %126 = icmp eq i8* %123, %125
  br i1 %126, label %128, label %127

127:                                              ; preds = %119
  call void @_ZdlPv(i8* noundef %123) #23
  br label %128

128:                                              ; preds = %127, %119, %117
  %129 = phi { i8*, i32 } [ %118, %117 ], [ %121, %119 ], [ %121, %127 ]
  %130 = phi i1 [ true, %117 ], [ %120, %119 ], [ %120, %127 ]
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %113) #21, !noalias !49
  br i1 %130, label %131, label %396

131:                                              ; preds = %128
  call void @__cxa_free_exception(i8* %112) #21
  br label %396

132:                                              ; preds = %108
  store %union.anon* %24, %union.anon** %25, align 8, !tbaa !5, !alias.scope !49
  store i64 0, i64* %26, align 8, !tbaa !14, !alias.scope !49
  store i8 0, i8* %27, align 8, !tbaa !13, !alias.scope !49
  store i32 0, i32* %28, align 8, !tbaa !52, !alias.scope !49
  store i8 0, i8* %29, align 4, !tbaa !38, !alias.scope !49
  store double 1.000000e+00, double* %30, align 8, !tbaa !41, !alias.scope !49
  store i32 -1, i32* %31, align 8, !tbaa !31, !alias.scope !49
  store i32 0, i32* %32, align 4, !tbaa !36, !alias.scope !49
  call void @llvm.lifetime.start.p0i8(i64 32, i8* nonnull %33) #21, !noalias !49
  store %union.anon* %34, %union.anon** %35, align 8, !tbaa !5, !noalias !49
  %133 = load i8*, i8** %36, align 8, !tbaa !10, !noalias !49
  %134 = icmp ugt i64 %95, %106
  %135 = select i1 %134, i64 %106, i64 %95
  %136 = icmp ugt i64 %135, 15
  br i1 %136, label %137, label %149

137:                                              ; preds = %132
  %138 = icmp slt i64 %135, 0
  br i1 %138, label %139, label %141

139:                                              ; preds = %137
  invoke void @_ZSt20__throw_length_errorPKc(i8* noundef getelementptr inbounds ([24 x i8], [24 x i8]* @.str.12, i64 0, i64 0)) #25
          to label %140 unwind label %329

140:                                              ; preds = %139
  unreachable

141:                                              ; preds = %137
  %142 = add i64 %135, 1
  %143 = icmp slt i64 %142, 0
  br i1 %143, label %144, label %146, !prof !53

144:                                              ; preds = %141
  invoke void @_ZSt17__throw_bad_allocv() #25
          to label %145 unwind label %329

145:                                              ; preds = %144
  unreachable

146:                                              ; preds = %141
  %147 = invoke noalias noundef nonnull i8* @_Znwm(i64 noundef %142) #22
          to label %148 unwind label %327

148:                                              ; preds = %146
  store i8* %147, i8** %37, align 8, !tbaa !10, !noalias !49
  store i64 %135, i64* %38, align 8, !tbaa !13, !noalias !49
  br label %149

149:                                              ; preds = %148, %132
  %150 = load i8*, i8** %39, align 8, !tbaa !10, !noalias !49
  switch i64 %135, label %153 [
    i64 1, label %151
    i64 0, label %154
  ]

151:                                              ; preds = %149
  %152 = load i8, i8* %133, align 1, !tbaa !13
  store i8 %152, i8* %150, align 1, !tbaa !13
  br label %154

153:                                              ; preds = %149
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* align 1 %150, i8* align 1 %133, i64 %135, i1 false) #21
  br label %154

154:                                              ; preds = %153, %151, %149
  store i64 %135, i64* %40, align 8, !tbaa !14, !noalias !49
  %155 = load i8*, i8** %39, align 8, !tbaa !10, !noalias !49
  %156 = getelementptr inbounds i8, i8* %155, i64 %135
  store i8 0, i8* %156, align 1, !tbaa !13
  %157 = load i8*, i8** %39, align 8, !tbaa !10, !noalias !49
  %158 = icmp eq i8* %157, %42
  br i1 %158, label %159, label %172

159:                                              ; preds = %154
  %160 = load i64, i64* %40, align 8, !tbaa !14, !noalias !49
  %161 = icmp eq i64 %160, 0
  br i1 %161, label %168, label %162

162:                                              ; preds = %159
  %163 = load i8*, i8** %41, align 8, !tbaa !10, !alias.scope !49
  %164 = icmp eq i64 %160, 1
  br i1 %164, label %165, label %167

165:                                              ; preds = %162
  %166 = load i8, i8* %157, align 1, !tbaa !13
  store i8 %166, i8* %163, align 1, !tbaa !13
  br label %168

167:                                              ; preds = %162
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* align 1 %163, i8* align 1 %157, i64 %160, i1 false) #21
  br label %168

168:                                              ; preds = %167, %165, %159
  %169 = load i64, i64* %40, align 8, !tbaa !14, !noalias !49
  store i64 %169, i64* %26, align 8, !tbaa !14, !alias.scope !49
  %170 = load i8*, i8** %41, align 8, !tbaa !10, !alias.scope !49
  %171 = getelementptr inbounds i8, i8* %170, i64 %169
  store i8 0, i8* %171, align 1, !tbaa !13
  br label %182

172:                                              ; preds = %154
  %173 = load i8*, i8** %41, align 8, !tbaa !10, !alias.scope !49
  %174 = icmp eq i8* %173, %27
  %175 = load i64, i64* %43, align 8, !alias.scope !49
  store i8* %157, i8** %41, align 8, !tbaa !10, !alias.scope !49
  %176 = load i64, i64* %40, align 8, !tbaa !14, !noalias !49
  store i64 %176, i64* %26, align 8, !tbaa !14, !alias.scope !49
  %177 = load i64, i64* %44, align 8, !tbaa !13, !noalias !49
  store i64 %177, i64* %43, align 8, !tbaa !13, !alias.scope !49
  %178 = icmp eq i8* %173, null
  %179 = or i1 %174, %178
  br i1 %179, label %181, label %180

180:                                              ; preds = %172
  store i8* %173, i8** %39, align 8, !tbaa !10, !noalias !49
  store i64 %175, i64* %45, align 8, !tbaa !13, !noalias !49
  br label %182

181:                                              ; preds = %172
  store %union.anon* %34, %union.anon** %35, align 8, !tbaa !10, !noalias !49
  br label %182

182:                                              ; preds = %181, %180, %168
  store i64 0, i64* %40, align 8, !tbaa !14, !noalias !49
  %183 = load i8*, i8** %39, align 8, !tbaa !10, !noalias !49
  store i8 0, i8* %183, align 1, !tbaa !13
  %184 = load i8*, i8** %39, align 8, !tbaa !10, !noalias !49
  %185 = icmp eq i8* %184, %42
  br i1 %185, label %187, label %186

186:                                              ; preds = %182
  call void @_ZdlPv(i8* noundef %184) #23
  br label %187

187:                                              ; preds = %186, %182
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %33) #21, !noalias !49
  %188 = add i64 %106, 1
  %189 = load i8*, i8** %36, align 8, !tbaa !10, !noalias !49
  %190 = getelementptr inbounds i8, i8* %189, i64 %188
  %191 = load i8, i8* %190, align 1, !tbaa !13
  %192 = icmp eq i8 %191, 115
  %193 = zext i1 %192 to i8
  store i8 %193, i8* %29, align 4, !tbaa !54, !alias.scope !49
  call void @llvm.lifetime.start.p0i8(i64 32, i8* nonnull %46) #21, !noalias !49
  %194 = load i64, i64* %19, align 8, !tbaa !14, !noalias !55
  %195 = icmp ult i64 %194, %109
  br i1 %195, label %196, label %198

196:                                              ; preds = %187
  invoke void (i8*, ...) @_ZSt24__throw_out_of_range_fmtPKcz(i8* noundef getelementptr inbounds ([55 x i8], [55 x i8]* @.str.17, i64 0, i64 0), i8* noundef getelementptr inbounds ([21 x i8], [21 x i8]* @.str.16, i64 0, i64 0), i64 noundef %109, i64 noundef %194) #25
          to label %197 unwind label %336

197:                                              ; preds = %196
  unreachable

198:                                              ; preds = %187
  store %union.anon* %47, %union.anon** %48, align 8, !tbaa !5, !noalias !49
  %199 = getelementptr inbounds i8, i8* %189, i64 %109
  %200 = sub i64 %194, %109
  %201 = icmp ugt i64 %200, 15
  br i1 %201, label %202, label %214

202:                                              ; preds = %198
  %203 = icmp slt i64 %200, 0
  br i1 %203, label %204, label %206

204:                                              ; preds = %202
  invoke void @_ZSt20__throw_length_errorPKc(i8* noundef getelementptr inbounds ([24 x i8], [24 x i8]* @.str.12, i64 0, i64 0)) #25
          to label %205 unwind label %336

205:                                              ; preds = %204
  unreachable

206:                                              ; preds = %202
  %207 = add i64 %200, 1
  %208 = icmp slt i64 %207, 0
  br i1 %208, label %209, label %211, !prof !53

209:                                              ; preds = %206
  invoke void @_ZSt17__throw_bad_allocv() #25
          to label %210 unwind label %336

210:                                              ; preds = %209
  unreachable

211:                                              ; preds = %206
  %212 = invoke noalias noundef nonnull i8* @_Znwm(i64 noundef %207) #22
          to label %213 unwind label %334

213:                                              ; preds = %211
  store i8* %212, i8** %49, align 8, !tbaa !10, !noalias !49
  store i64 %200, i64* %50, align 8, !tbaa !13, !noalias !49
  br label %214

214:                                              ; preds = %213, %198
  %215 = load i8*, i8** %51, align 8, !tbaa !10, !noalias !49
  switch i64 %200, label %218 [
    i64 1, label %216
    i64 0, label %219
  ]

216:                                              ; preds = %214
  %217 = load i8, i8* %199, align 1, !tbaa !13
  store i8 %217, i8* %215, align 1, !tbaa !13
  br label %219

218:                                              ; preds = %214
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* align 1 %215, i8* align 1 %199, i64 %200, i1 false) #21
  br label %219

219:                                              ; preds = %218, %216, %214
  store i64 %200, i64* %52, align 8, !tbaa !14, !noalias !49
  %220 = load i8*, i8** %51, align 8, !tbaa !10, !noalias !49
  %221 = getelementptr inbounds i8, i8* %220, i64 %200
  store i8 0, i8* %221, align 1, !tbaa !13
  %222 = load i8*, i8** %51, align 8, !tbaa !10, !noalias !49
  call void @llvm.lifetime.start.p0i8(i64 8, i8* nonnull %53) #21, !noalias !49
  %223 = call i32* @__errno_location() #26
  %224 = load i32, i32* %223, align 4, !tbaa !21
  store i32 0, i32* %223, align 4, !tbaa !21
  %225 = call noundef i64 @strtol(i8* noundef %222, i8** noundef nonnull %4, i32 noundef 10)
  %226 = load i8*, i8** %4, align 8, !tbaa !15, !noalias !49
  %227 = icmp eq i8* %226, %222
  br i1 %227, label %228, label %240

228:                                              ; preds = %219
  invoke void @_ZSt24__throw_invalid_argumentPKc(i8* noundef getelementptr inbounds ([5 x i8], [5 x i8]* @.str.19, i64 0, i64 0)) #25
          to label %229 unwind label %230

229:                                              ; preds = %228
  unreachable

230:                                              ; preds = %246, %228
  %231 = landingpad { i8*, i32 }
          cleanup
  %232 = bitcast i8** %4 to i8*
  %233 = load i32, i32* %223, align 4, !tbaa !21
  %234 = icmp eq i32 %233, 0
  br i1 %234, label %235, label %236

235:                                              ; preds = %230
  store i32 %224, i32* %223, align 4, !tbaa !21
  br label %236

236:                                              ; preds = %235, %230
  call void @llvm.lifetime.end.p0i8(i64 8, i8* nonnull %232) #21, !noalias !49
  %237 = load i8*, i8** %51, align 8, !tbaa !10, !noalias !49
  %238 = bitcast %union.anon* %47 to i8*
  %239 = icmp eq i8* %237, %238
  br i1 %239, label %339, label %338

240:                                              ; preds = %219
  %241 = load i32, i32* %223, align 4, !tbaa !21
  %242 = icmp eq i32 %241, 34
  %243 = add i64 %225, -2147483648
  %244 = icmp ult i64 %243, -4294967296
  %245 = or i1 %244, %242
  br i1 %245, label %246, label %248

246:                                              ; preds = %240
  invoke void @_ZSt20__throw_out_of_rangePKc(i8* noundef getelementptr inbounds ([5 x i8], [5 x i8]* @.str.19, i64 0, i64 0)) #25
          to label %247 unwind label %230

247:                                              ; preds = %246
  unreachable

248:                                              ; preds = %240
  %249 = icmp eq i32 %241, 0
  br i1 %249, label %250, label %251

250:                                              ; preds = %248
  store i32 %224, i32* %223, align 4, !tbaa !21
  br label %251

251:                                              ; preds = %250, %248
  %252 = trunc i64 %225 to i32
  call void @llvm.lifetime.end.p0i8(i64 8, i8* nonnull %53) #21, !noalias !49
  store i32 %252, i32* %28, align 8, !tbaa !58, !alias.scope !49
  %253 = load i8*, i8** %51, align 8, !tbaa !10, !noalias !49
  %254 = icmp eq i8* %253, %54
  br i1 %254, label %256, label %255

255:                                              ; preds = %251
  call void @_ZdlPv(i8* noundef %253) #23
  br label %256

256:                                              ; preds = %255, %251
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %46) #21, !noalias !49
  %257 = load i64, i64* %19, align 8, !tbaa !14, !noalias !49
  %258 = icmp eq i64 %257, 0
  br i1 %258, label %267, label %259

259:                                              ; preds = %256
  %260 = load i8*, i8** %36, align 8, !tbaa !10, !noalias !49
  %261 = call i8* @memchr(i8* noundef %260, i32 noundef 64, i64 noundef %257) #21
  %262 = icmp eq i8* %261, null
  %263 = ptrtoint i8* %261 to i64
  %264 = ptrtoint i8* %260 to i64
  %265 = sub i64 %263, %264
  %266 = select i1 %262, i64 -1, i64 %265
  br label %267

267:                                              ; preds = %259, %256
  %268 = phi i64 [ %266, %259 ], [ -1, %256 ]
  %269 = icmp eq i64 %268, -1
  br i1 %269, label %358, label %270

270:                                              ; preds = %267
  call void @llvm.lifetime.start.p0i8(i64 32, i8* nonnull %55) #21, !noalias !49
  %271 = add i64 %268, 1
  %272 = icmp ult i64 %257, %271
  br i1 %272, label %273, label %275

273:                                              ; preds = %270
  invoke void (i8*, ...) @_ZSt24__throw_out_of_range_fmtPKcz(i8* noundef getelementptr inbounds ([55 x i8], [55 x i8]* @.str.17, i64 0, i64 0), i8* noundef getelementptr inbounds ([21 x i8], [21 x i8]* @.str.16, i64 0, i64 0), i64 noundef %271, i64 noundef %257) #25
          to label %274 unwind label %344

274:                                              ; preds = %273
  unreachable

275:                                              ; preds = %270
  store %union.anon* %56, %union.anon** %57, align 8, !tbaa !5, !noalias !49
  %276 = load i8*, i8** %36, align 8, !tbaa !10, !noalias !49
  %277 = getelementptr inbounds i8, i8* %276, i64 %271
  %278 = sub i64 %257, %271
  %279 = icmp ugt i64 %278, 15
  br i1 %279, label %280, label %292

280:                                              ; preds = %275
  %281 = icmp slt i64 %278, 0
  br i1 %281, label %282, label %284

282:                                              ; preds = %280
  invoke void @_ZSt20__throw_length_errorPKc(i8* noundef getelementptr inbounds ([24 x i8], [24 x i8]* @.str.12, i64 0, i64 0)) #25
          to label %283 unwind label %344

283:                                              ; preds = %282
  unreachable

284:                                              ; preds = %280
  %285 = add i64 %278, 1
  %286 = icmp slt i64 %285, 0
  br i1 %286, label %287, label %289, !prof !53

287:                                              ; preds = %284
  invoke void @_ZSt17__throw_bad_allocv() #25
          to label %288 unwind label %344

288:                                              ; preds = %287
  unreachable

289:                                              ; preds = %284
  %290 = invoke noalias noundef nonnull i8* @_Znwm(i64 noundef %285) #22
          to label %291 unwind label %342

291:                                              ; preds = %289
  store i8* %290, i8** %58, align 8, !tbaa !10, !noalias !49
  store i64 %278, i64* %59, align 8, !tbaa !13, !noalias !49
  br label %292

292:                                              ; preds = %291, %275
  %293 = load i8*, i8** %60, align 8, !tbaa !10, !noalias !49
  switch i64 %278, label %296 [
    i64 1, label %294
    i64 0, label %297
  ]

294:                                              ; preds = %292
  %295 = load i8, i8* %277, align 1, !tbaa !13
  store i8 %295, i8* %293, align 1, !tbaa !13
  br label %297

296:                                              ; preds = %292
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* align 1 %293, i8* align 1 %277, i64 %278, i1 false) #21
  br label %297

297:                                              ; preds = %296, %294, %292
  store i64 %278, i64* %61, align 8, !tbaa !14, !noalias !49
  %298 = load i8*, i8** %60, align 8, !tbaa !10, !noalias !49
  %299 = getelementptr inbounds i8, i8* %298, i64 %278
  store i8 0, i8* %299, align 1, !tbaa !13
  %300 = load i8*, i8** %60, align 8, !tbaa !10, !noalias !49
  call void @llvm.lifetime.start.p0i8(i64 8, i8* nonnull %62) #21, !noalias !49
  %301 = load i32, i32* %223, align 4, !tbaa !21
  store i32 0, i32* %223, align 4, !tbaa !21
  %302 = call noundef double @strtod(i8* noundef %300, i8** noundef nonnull %3)
  %303 = load i8*, i8** %3, align 8, !tbaa !15, !noalias !49
  %304 = icmp eq i8* %303, %300
  br i1 %304, label %305, label %317

305:                                              ; preds = %297
  invoke void @_ZSt24__throw_invalid_argumentPKc(i8* noundef getelementptr inbounds ([5 x i8], [5 x i8]* @.str.20, i64 0, i64 0)) #25
          to label %306 unwind label %307

306:                                              ; preds = %305
  unreachable

307:                                              ; preds = %319, %305
  %308 = landingpad { i8*, i32 }
          cleanup
  %309 = bitcast i8** %3 to i8*
  %310 = load i32, i32* %223, align 4, !tbaa !21
  %311 = icmp eq i32 %310, 0
  br i1 %311, label %312, label %313

312:                                              ; preds = %307
  store i32 %301, i32* %223, align 4, !tbaa !21
  br label %313

313:                                              ; preds = %312, %307
  call void @llvm.lifetime.end.p0i8(i64 8, i8* nonnull %309) #21, !noalias !49
  %314 = load i8*, i8** %60, align 8, !tbaa !10, !noalias !49
  %315 = bitcast %union.anon* %56 to i8*
  %316 = icmp eq i8* %314, %315
  br i1 %316, label %347, label %346

317:                                              ; preds = %297
  %318 = load i32, i32* %223, align 4, !tbaa !21
  switch i32 %318, label %322 [
    i32 34, label %319
    i32 0, label %321
  ]

319:                                              ; preds = %317
  invoke void @_ZSt20__throw_out_of_rangePKc(i8* noundef getelementptr inbounds ([5 x i8], [5 x i8]* @.str.20, i64 0, i64 0)) #25
          to label %320 unwind label %307

320:                                              ; preds = %319
  unreachable

321:                                              ; preds = %317
  store i32 %301, i32* %223, align 4, !tbaa !21
  br label %322

322:                                              ; preds = %321, %317
  call void @llvm.lifetime.end.p0i8(i64 8, i8* nonnull %62) #21, !noalias !49
  store double %302, double* %30, align 8, !tbaa !40, !alias.scope !49
  %323 = load i8*, i8** %60, align 8, !tbaa !10, !noalias !49
  %324 = icmp eq i8* %323, %63
  br i1 %324, label %326, label %325

325:                                              ; preds = %322
  call void @_ZdlPv(i8* noundef %323) #23
  br label %326

326:                                              ; preds = %325, %322
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %55) #21, !noalias !49
  br label %358

327:                                              ; preds = %146
  %328 = landingpad { i8*, i32 }
          cleanup
  br label %331

329:                                              ; preds = %139, %144
  %330 = landingpad { i8*, i32 }
          cleanup
  br label %331

331:                                              ; preds = %329, %327
  %332 = phi { i8*, i32 } [ %328, %327 ], [ %330, %329 ]
  %333 = bitcast %"class.std::__cxx11::basic_string"* %6 to i8*
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %333) #21, !noalias !49
  br label %350

334:                                              ; preds = %211
  %335 = landingpad { i8*, i32 }
          cleanup
  br label %339

336:                                              ; preds = %196, %204, %209
  %337 = landingpad { i8*, i32 }
          cleanup
  br label %339

338:                                              ; preds = %236
  call void @_ZdlPv(i8* noundef %237) #23
  br label %339

339:                                              ; preds = %334, %336, %338, %236
  %340 = phi { i8*, i32 } [ %231, %236 ], [ %231, %338 ], [ %335, %334 ], [ %337, %336 ]
  %341 = bitcast %"class.std::__cxx11::basic_string"* %7 to i8*
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %341) #21, !noalias !49
  br label %350

342:                                              ; preds = %289
  %343 = landingpad { i8*, i32 }
          cleanup
  br label %347

344:                                              ; preds = %273, %282, %287
  %345 = landingpad { i8*, i32 }
          cleanup
  br label %347

346:                                              ; preds = %313
  call void @_ZdlPv(i8* noundef %314) #23
  br label %347

347:                                              ; preds = %342, %344, %346, %313
  %348 = phi { i8*, i32 } [ %308, %313 ], [ %308, %346 ], [ %343, %342 ], [ %345, %344 ]
  %349 = bitcast %"class.std::__cxx11::basic_string"* %8 to i8*
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %349) #21, !noalias !49
  br label %350

350:                                              ; preds = %347, %339, %331
  %351 = phi { i8*, i32 } [ %348, %347 ], [ %340, %339 ], [ %332, %331 ]
  %352 = bitcast %union.anon* %24 to i8*
  %353 = getelementptr inbounds %struct.Field, %struct.Field* %11, i64 0, i32 0, i32 0, i32 0
  %354 = load i8*, i8** %353, align 8, !tbaa !10, !alias.scope !49
  %355 = icmp eq i8* %354, %352
  br i1 %355, label %396, label %356

356:                                              ; preds = %350
  call void @_ZdlPv(i8* noundef %354) #23
  br label %396

357:                                              ; preds = %116
  unreachable

358:                                              ; preds = %326, %267
  %359 = load %struct.Field*, %struct.Field** %64, align 8, !tbaa !28
  %360 = load %struct.Field*, %struct.Field** %65, align 8, !tbaa !59
  %361 = icmp eq %struct.Field* %359, %360
  br i1 %361, label %384, label %362

362:                                              ; preds = %358
  %363 = getelementptr inbounds %struct.Field, %struct.Field* %359, i64 0, i32 0, i32 2
  %364 = bitcast %union.anon* %363 to i8*
  %365 = bitcast %struct.Field* %359 to %union.anon**
  store %union.anon* %363, %union.anon** %365, align 8, !tbaa !5
  %366 = load i8*, i8** %41, align 8, !tbaa !10
  %367 = icmp eq i8* %366, %27
  br i1 %367, label %368, label %373

368:                                              ; preds = %362
  %369 = load i64, i64* %26, align 8, !tbaa !14
  %370 = add i64 %369, 1
  %371 = icmp eq i64 %370, 0
  br i1 %371, label %377, label %372

372:                                              ; preds = %368
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* nonnull align 8 %364, i8* nonnull align 8 %27, i64 %370, i1 false) #21
  br label %377

373:                                              ; preds = %362
  %374 = getelementptr inbounds %struct.Field, %struct.Field* %359, i64 0, i32 0, i32 0, i32 0
  store i8* %366, i8** %374, align 8, !tbaa !10
  %375 = load i64, i64* %66, align 8, !tbaa !13
  %376 = getelementptr inbounds %struct.Field, %struct.Field* %359, i64 0, i32 0, i32 2, i32 0
  store i64 %375, i64* %376, align 8, !tbaa !13
  br label %377

377:                                              ; preds = %373, %372, %368
  %378 = load i64, i64* %26, align 8, !tbaa !14
  %379 = getelementptr inbounds %struct.Field, %struct.Field* %359, i64 0, i32 0, i32 1
  store i64 %378, i64* %379, align 8, !tbaa !14
  store %union.anon* %24, %union.anon** %25, align 8, !tbaa !10
  store i64 0, i64* %26, align 8, !tbaa !14
  store i8 0, i8* %27, align 8, !tbaa !13
  %380 = getelementptr inbounds %struct.Field, %struct.Field* %359, i64 0, i32 1
  %381 = bitcast %struct.QuantType* %380 to i8*
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* noundef nonnull align 8 dereferenceable(24) %381, i8* noundef nonnull align 8 dereferenceable(24) %68, i64 24, i1 false) #21
  %382 = load %struct.Field*, %struct.Field** %64, align 8, !tbaa !28
  %383 = getelementptr inbounds %struct.Field, %struct.Field* %382, i64 1
  store %struct.Field* %383, %struct.Field** %64, align 8, !tbaa !28
  br label %385

384:                                              ; preds = %358
  invoke void @_ZNSt6vectorI5FieldSaIS0_EE17_M_realloc_insertIJS0_EEEvN9__gnu_cxx17__normal_iteratorIPS0_S2_EEDpOT_(%"class.std::vector"* noundef nonnull align 8 dereferenceable(24) %12, %struct.Field* %359, %struct.Field* noundef nonnull align 8 dereferenceable(56) %11)
          to label %385 unwind label %390

385:                                              ; preds = %377, %384
  %386 = load i8*, i8** %41, align 8, !tbaa !10
  %387 = icmp eq i8* %386, %27
  br i1 %387, label %389, label %388

388:                                              ; preds = %385
  call void @_ZdlPv(i8* noundef %386) #23
  br label %389

389:                                              ; preds = %385, %388
  call void @llvm.lifetime.end.p0i8(i64 56, i8* nonnull %22) #21
  br label %69, !llvm.loop !60

390:                                              ; preds = %384
  %391 = landingpad { i8*, i32 }
          cleanup
  %392 = bitcast %union.anon* %24 to i8*
  %393 = load i8*, i8** %41, align 8, !tbaa !10
  %394 = icmp eq i8* %393, %392
  br i1 %394, label %396, label %395

395:                                              ; preds = %390
  call void @_ZdlPv(i8* noundef %393) #23
  br label %396

396:                                              ; preds = %395, %390, %356, %350, %131, %128
  %397 = phi { i8*, i32 } [ %129, %131 ], [ %129, %128 ], [ %351, %350 ], [ %351, %356 ], [ %391, %390 ], [ %391, %395 ]
  %398 = bitcast %struct.Field* %11 to i8*
  call void @llvm.lifetime.end.p0i8(i64 56, i8* nonnull %398) #21
  br label %399

399:                                              ; preds = %396, %92
  %400 = phi { i8*, i32 } [ %397, %396 ], [ %93, %92 ]
  %401 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %10, i64 0, i32 0, i32 0
  %402 = load i8*, i8** %401, align 8, !tbaa !10
  %403 = icmp eq i8* %402, %20
  br i1 %403, label %405, label %404

404:                                              ; preds = %399
  call void @_ZdlPv(i8* noundef %402) #23
  br label %405

405:                                              ; preds = %399, %404
  call void @llvm.lifetime.end.p0i8(i64 32, i8* nonnull %16) #21
  br label %435

406:                                              ; preds = %89
  %407 = load i32 (...)**, i32 (...)*** bitcast ([4 x i8*]* @_ZTTNSt7__cxx1119basic_istringstreamIcSt11char_traitsIcESaIcEEE to i32 (...)***), align 8
  %408 = getelementptr inbounds %"class.std::__cxx11::basic_istringstream", %"class.std::__cxx11::basic_istringstream"* %9, i64 0, i32 0, i32 0
  store i32 (...)** %407, i32 (...)*** %408, align 8, !tbaa !16
  %409 = load i32 (...)**, i32 (...)*** bitcast (i8** getelementptr inbounds ([4 x i8*], [4 x i8*]* @_ZTTNSt7__cxx1119basic_istringstreamIcSt11char_traitsIcESaIcEEE, i64 0, i64 3) to i32 (...)***), align 8
  %410 = getelementptr i32 (...)*, i32 (...)** %407, i64 -3
  %411 = bitcast i32 (...)** %410 to i64*
  %412 = load i64, i64* %411, align 8
  %413 = getelementptr inbounds i8, i8* %13, i64 %412
  %414 = bitcast i8* %413 to i32 (...)***
  store i32 (...)** %409, i32 (...)*** %414, align 8, !tbaa !16
  %415 = getelementptr inbounds %"class.std::__cxx11::basic_istringstream", %"class.std::__cxx11::basic_istringstream"* %9, i64 0, i32 1, i32 0, i32 0
  store i32 (...)** bitcast (i8** getelementptr inbounds ({ [16 x i8*] }, { [16 x i8*] }* @_ZTVNSt7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEEE, i64 0, inrange i32 0, i64 2) to i32 (...)**), i32 (...)*** %415, align 8, !tbaa !16
  %416 = getelementptr inbounds %"class.std::__cxx11::basic_istringstream", %"class.std::__cxx11::basic_istringstream"* %9, i64 0, i32 1, i32 2, i32 0, i32 0
  %417 = load i8*, i8** %416, align 8, !tbaa !10
  %418 = getelementptr inbounds %"class.std::__cxx11::basic_istringstream", %"class.std::__cxx11::basic_istringstream"* %9, i64 0, i32 1, i32 2, i32 2
  %419 = bitcast %union.anon* %418 to i8*
  %420 = icmp eq i8* %417, %419
  br i1 %420, label %422, label %421

421:                                              ; preds = %406
  call void @_ZdlPv(i8* noundef %417) #23
  br label %422

422:                                              ; preds = %406, %421
  store i32 (...)** bitcast (i8** getelementptr inbounds ({ [16 x i8*] }, { [16 x i8*] }* @_ZTVSt15basic_streambufIcSt11char_traitsIcEE, i64 0, inrange i32 0, i64 2) to i32 (...)**), i32 (...)*** %415, align 8, !tbaa !16
  %423 = getelementptr inbounds %"class.std::__cxx11::basic_istringstream", %"class.std::__cxx11::basic_istringstream"* %9, i64 0, i32 1, i32 0, i32 7
  call void @_ZNSt6localeD1Ev(%"class.std::locale"* noundef nonnull align 8 dereferenceable(8) %423) #21
  %424 = load i32 (...)**, i32 (...)*** bitcast (i8** getelementptr inbounds ([4 x i8*], [4 x i8*]* @_ZTTNSt7__cxx1119basic_istringstreamIcSt11char_traitsIcESaIcEEE, i64 0, i64 1) to i32 (...)***), align 8
  store i32 (...)** %424, i32 (...)*** %408, align 8, !tbaa !16
  %425 = load i32 (...)**, i32 (...)*** bitcast (i8** getelementptr inbounds ([4 x i8*], [4 x i8*]* @_ZTTNSt7__cxx1119basic_istringstreamIcSt11char_traitsIcESaIcEEE, i64 0, i64 2) to i32 (...)***), align 8
  %426 = getelementptr i32 (...)*, i32 (...)** %424, i64 -3
  %427 = bitcast i32 (...)** %426 to i64*
  %428 = load i64, i64* %427, align 8
  %429 = getelementptr inbounds i8, i8* %13, i64 %428
  %430 = bitcast i8* %429 to i32 (...)***
  store i32 (...)** %425, i32 (...)*** %430, align 8, !tbaa !16
  %431 = getelementptr inbounds %"class.std::__cxx11::basic_istringstream", %"class.std::__cxx11::basic_istringstream"* %9, i64 0, i32 0, i32 1
  store i64 0, i64* %431, align 8, !tbaa !61
  %432 = getelementptr inbounds %"class.std::__cxx11::basic_istringstream", %"class.std::__cxx11::basic_istringstream"* %9, i64 0, i32 2, i32 0
  call void @_ZNSt8ios_baseD2Ev(%"class.std::ios_base"* noundef nonnull align 8 dereferenceable(216) %432) #21
  call void @llvm.lifetime.end.p0i8(i64 384, i8* nonnull %13) #21
  ret void

433:                                              ; preds = %89
  %434 = landingpad { i8*, i32 }
          cleanup
  br label %435

435:                                              ; preds = %433, %405
  %436 = phi { i8*, i32 } [ %400, %405 ], [ %434, %433 ]
  call void @_ZNSt7__cxx1119basic_istringstreamIcSt11char_traitsIcESaIcEED1Ev(%"class.std::__cxx11::basic_istringstream"* noundef nonnull align 8 dereferenceable(120) %9) #21
  br label %437

437:                                              ; preds = %435, %90
  %438 = phi { i8*, i32 } [ %436, %435 ], [ %91, %90 ]
  call void @llvm.lifetime.end.p0i8(i64 384, i8* nonnull %13) #21
  %439 = getelementptr inbounds %class.Layout, %class.Layout* %0, i64 0, i32 1, i32 0, i32 0, i32 0, i32 0
  %440 = load i32*, i32** %439, align 8, !tbaa !20
  %441 = icmp eq i32* %440, null
  br i1 %441, label %444, label %442

442:                                              ; preds = %437
  %443 = bitcast i32* %440 to i8*
  call void @_ZdlPv(i8* noundef %443) #23
  br label %444

444:                                              ; preds = %437, %442
  call void @_ZNSt6vectorI5FieldSaIS0_EED2Ev(%"class.std::vector"* noundef nonnull align 8 dereferenceable(24) %12) #21
  resume { i8*, i32 } %438
}

; Function Attrs: nofree nounwind
declare noundef i32 @printf(i8* nocapture noundef readonly, ...) local_unnamed_addr #3

; Function Attrs: mustprogress nofree nosync nounwind readnone speculatable willreturn
declare double @llvm.fabs.f64(double) #5

; Function Attrs: inlinehint nounwind uwtable
define linkonce_odr dso_local void @_ZN6LayoutD2Ev(%class.Layout* noundef nonnull align 8 dereferenceable(48) %0) unnamed_addr #6 comdat align 2 personality i32 (...)* @__gxx_personality_v0 {
  %2 = getelementptr inbounds %class.Layout, %class.Layout* %0, i64 0, i32 1, i32 0, i32 0, i32 0, i32 0
  %3 = load i32*, i32** %2, align 8, !tbaa !20
  %4 = icmp eq i32* %3, null
  br i1 %4, label %7, label %5

5:                                                ; preds = %1
  %6 = bitcast i32* %3 to i8*
  call void @_ZdlPv(i8* noundef %6) #23
  br label %7

7:                                                ; preds = %1, %5
  %8 = getelementptr inbounds %class.Layout, %class.Layout* %0, i64 0, i32 0, i32 0, i32 0, i32 0, i32 0
  %9 = load %struct.Field*, %struct.Field** %8, align 8, !tbaa !26
  %10 = getelementptr inbounds %class.Layout, %class.Layout* %0, i64 0, i32 0, i32 0, i32 0, i32 0, i32 1
  %11 = load %struct.Field*, %struct.Field** %10, align 8, !tbaa !28
  %12 = icmp eq %struct.Field* %9, %11
  br i1 %12, label %24, label %13

13:                                               ; preds = %7, %21
  %14 = phi %struct.Field* [ %22, %21 ], [ %9, %7 ]
  %15 = getelementptr inbounds %struct.Field, %struct.Field* %14, i64 0, i32 0, i32 0, i32 0
  %16 = load i8*, i8** %15, align 8, !tbaa !10
  %17 = getelementptr inbounds %struct.Field, %struct.Field* %14, i64 0, i32 0, i32 2
  %18 = bitcast %union.anon* %17 to i8*
  %19 = icmp eq i8* %16, %18
  br i1 %19, label %21, label %20

20:                                               ; preds = %13
  call void @_ZdlPv(i8* noundef %16) #23
  br label %21

21:                                               ; preds = %20, %13
  %22 = getelementptr inbounds %struct.Field, %struct.Field* %14, i64 1
  %23 = icmp eq %struct.Field* %22, %11
  br i1 %23, label %24, label %13, !llvm.loop !29

24:                                               ; preds = %21, %7
  %25 = load %struct.Field*, %struct.Field** %8, align 8, !tbaa !26
  %26 = icmp eq %struct.Field* %25, null
  br i1 %26, label %29, label %27

27:                                               ; preds = %24
  %28 = bitcast %struct.Field* %25 to i8*
  call void @_ZdlPv(i8* noundef %28) #23
  br label %29

29:                                               ; preds = %24, %27
  ret void
}

; Function Attrs: uwtable
declare void @_ZNSt7__cxx1119basic_istringstreamIcSt11char_traitsIcESaIcEEC1ERKNS_12basic_stringIcS2_S3_EESt13_Ios_Openmode(%"class.std::__cxx11::basic_istringstream"* noundef nonnull align 8 dereferenceable(120), %"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32), i32 noundef) unnamed_addr #4 align 2

declare noundef nonnull align 8 dereferenceable(16) %"class.std::basic_istream"* @_ZStrsIcSt11char_traitsIcESaIcEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_stringIS4_S5_T1_EE(%"class.std::basic_istream"* noundef nonnull align 8 dereferenceable(16), %"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32)) local_unnamed_addr #7

; Function Attrs: uwtable
define linkonce_odr dso_local void @_ZN6Layout5placeEv(%class.Layout* noundef nonnull align 8 dereferenceable(48) %0) local_unnamed_addr #4 comdat align 2 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) {
  %2 = alloca %"class.std::vector.18", align 8
  %3 = alloca %struct.Field*, align 8
  %4 = alloca i32, align 4
  %5 = bitcast %"class.std::vector.18"* %2 to i8*
  call void @llvm.lifetime.start.p0i8(i64 24, i8* nonnull %5) #21
  call void @llvm.memset.p0i8.i64(i8* noundef nonnull align 8 dereferenceable(24) %5, i8 0, i64 24, i1 false) #21
  %6 = getelementptr inbounds %class.Layout, %class.Layout* %0, i64 0, i32 0, i32 0, i32 0, i32 0, i32 0
  %7 = load %struct.Field*, %struct.Field** %6, align 8, !tbaa !15
  %8 = getelementptr inbounds %class.Layout, %class.Layout* %0, i64 0, i32 0, i32 0, i32 0, i32 0, i32 1
  %9 = load %struct.Field*, %struct.Field** %8, align 8, !tbaa !15
  %10 = icmp eq %struct.Field* %7, %9
  br i1 %10, label %15, label %11

11:                                               ; preds = %1
  %12 = bitcast %struct.Field** %3 to i8*
  %13 = getelementptr inbounds %"class.std::vector.18", %"class.std::vector.18"* %2, i64 0, i32 0, i32 0, i32 0, i32 1
  %14 = getelementptr inbounds %"class.std::vector.18", %"class.std::vector.18"* %2, i64 0, i32 0, i32 0, i32 0, i32 2
  br label %58

15:                                               ; preds = %67, %1
  %16 = getelementptr inbounds %"class.std::vector.18", %"class.std::vector.18"* %2, i64 0, i32 0, i32 0, i32 0, i32 0
  %17 = load %struct.Field**, %struct.Field*** %16, align 8, !tbaa !15
  %18 = getelementptr inbounds %"class.std::vector.18", %"class.std::vector.18"* %2, i64 0, i32 0, i32 0, i32 0, i32 1
  %19 = load %struct.Field**, %struct.Field*** %18, align 8, !tbaa !15
  %20 = icmp eq %struct.Field** %17, %19
  br i1 %20, label %73, label %21

21:                                               ; preds = %15
  %22 = ptrtoint %struct.Field** %19 to i64
  %23 = ptrtoint %struct.Field** %17 to i64
  %24 = sub i64 %22, %23
  %25 = ashr exact i64 %24, 3
  %26 = add nsw i64 %25, 1
  %27 = sdiv i64 %26, 2
  br label %28

28:                                               ; preds = %43, %21
  %29 = phi i64 [ %27, %21 ], [ %44, %43 ]
  %30 = phi %struct.Field** [ undef, %21 ], [ %45, %43 ]
  %31 = phi i64 [ undef, %21 ], [ %46, %43 ]
  %32 = icmp sgt i64 %29, 0
  br i1 %32, label %33, label %47

33:                                               ; preds = %28
  %34 = shl i64 %29, 3
  %35 = call noalias noundef i8* @_ZnwmRKSt9nothrow_t(i64 noundef %34, %"struct.std::nothrow_t"* noundef nonnull align 1 dereferenceable(1) @_ZSt7nothrow) #27
  %36 = bitcast i8* %35 to %struct.Field**
  %37 = icmp eq i8* %35, null
  br i1 %37, label %38, label %43

38:                                               ; preds = %33
  %39 = icmp eq i64 %29, 1
  br i1 %39, label %43, label %40

40:                                               ; preds = %38
  %41 = add nsw i64 %29, 1
  %42 = sdiv i64 %41, 2
  br label %43

43:                                               ; preds = %40, %38, %33
  %44 = phi i64 [ %29, %33 ], [ %42, %40 ], [ 0, %38 ]
  %45 = phi %struct.Field** [ %36, %33 ], [ %30, %40 ], [ %30, %38 ]
  %46 = phi i64 [ %29, %33 ], [ %31, %40 ], [ %31, %38 ]
  br i1 %37, label %28, label %47, !llvm.loop !63

47:                                               ; preds = %43, %28
  %48 = phi %struct.Field** [ %45, %43 ], [ null, %28 ]
  %49 = phi i64 [ %46, %43 ], [ 0, %28 ]
  %50 = icmp eq %struct.Field** %48, null
  br i1 %50, label %51, label %55

51:                                               ; preds = %47
  invoke void @_ZSt21__inplace_stable_sortIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEENS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_(%struct.Field** %17, %struct.Field** %19)
          to label %56 unwind label %52

52:                                               ; preds = %55, %51
  %53 = landingpad { i8*, i32 }
          cleanup
  %54 = bitcast %struct.Field** %48 to i8*
  call void @_ZdlPv(i8* noundef %54) #21
  br label %199

55:                                               ; preds = %47
  invoke void @_ZSt22__stable_sort_adaptiveIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEES4_lNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_T1_T2_(%struct.Field** %17, %struct.Field** %19, %struct.Field** noundef nonnull %48, i64 noundef %49)
          to label %56 unwind label %52

56:                                               ; preds = %55, %51
  %57 = bitcast %struct.Field** %48 to i8*
  call void @_ZdlPv(i8* noundef %57) #21
  br label %73

58:                                               ; preds = %11, %67
  %59 = phi %struct.Field* [ %7, %11 ], [ %68, %67 ]
  call void @llvm.lifetime.start.p0i8(i64 8, i8* nonnull %12) #21
  store %struct.Field* %59, %struct.Field** %3, align 8, !tbaa !15
  %60 = load %struct.Field**, %struct.Field*** %13, align 8, !tbaa !64
  %61 = load %struct.Field**, %struct.Field*** %14, align 8, !tbaa !66
  %62 = icmp eq %struct.Field** %60, %61
  br i1 %62, label %66, label %63

63:                                               ; preds = %58
  store %struct.Field* %59, %struct.Field** %60, align 8, !tbaa !15
  %64 = load %struct.Field**, %struct.Field*** %13, align 8, !tbaa !64
  %65 = getelementptr inbounds %struct.Field*, %struct.Field** %64, i64 1
  store %struct.Field** %65, %struct.Field*** %13, align 8, !tbaa !64
  br label %67

66:                                               ; preds = %58
  invoke void @_ZNSt6vectorIP5FieldSaIS1_EE17_M_realloc_insertIJS1_EEEvN9__gnu_cxx17__normal_iteratorIPS1_S3_EEDpOT_(%"class.std::vector.18"* noundef nonnull align 8 dereferenceable(24) %2, %struct.Field** %60, %struct.Field** noundef nonnull align 8 dereferenceable(8) %3)
          to label %67 unwind label %70

67:                                               ; preds = %63, %66
  call void @llvm.lifetime.end.p0i8(i64 8, i8* nonnull %12) #21
  %68 = getelementptr inbounds %struct.Field, %struct.Field* %59, i64 1
  %69 = icmp eq %struct.Field* %68, %9
  br i1 %69, label %15, label %58, !llvm.loop !67

70:                                               ; preds = %66
  %71 = landingpad { i8*, i32 }
          cleanup
  %72 = bitcast %struct.Field** %3 to i8*
  call void @llvm.lifetime.end.p0i8(i64 8, i8* nonnull %72) #21
  br label %199

73:                                               ; preds = %56, %15
  %74 = load %struct.Field**, %struct.Field*** %16, align 8, !tbaa !15
  %75 = load %struct.Field**, %struct.Field*** %18, align 8, !tbaa !15
  %76 = icmp eq %struct.Field** %74, %75
  br i1 %76, label %83, label %77

77:                                               ; preds = %73
  %78 = getelementptr inbounds %class.Layout, %class.Layout* %0, i64 0, i32 1
  %79 = getelementptr inbounds %"class.std::vector.3", %"class.std::vector.3"* %78, i64 0, i32 0, i32 0, i32 0, i32 0
  %80 = getelementptr inbounds %class.Layout, %class.Layout* %0, i64 0, i32 1, i32 0, i32 0, i32 0, i32 1
  %81 = bitcast i32* %4 to i8*
  %82 = getelementptr inbounds %class.Layout, %class.Layout* %0, i64 0, i32 1, i32 0, i32 0, i32 0, i32 2
  br label %89

83:                                               ; preds = %182, %73
  %84 = load %struct.Field**, %struct.Field*** %16, align 8, !tbaa !68
  %85 = icmp eq %struct.Field** %84, null
  br i1 %85, label %88, label %86

86:                                               ; preds = %83
  %87 = bitcast %struct.Field** %84 to i8*
  call void @_ZdlPv(i8* noundef %87) #23
  br label %88

88:                                               ; preds = %83, %86
  call void @llvm.lifetime.end.p0i8(i64 24, i8* nonnull %5) #21
  ret void

89:                                               ; preds = %77, %182
  %90 = phi %struct.Field** [ %74, %77 ], [ %197, %182 ]
  %91 = load %struct.Field*, %struct.Field** %90, align 8, !tbaa !15
  %92 = load i32*, i32** %79, align 8, !tbaa !15
  %93 = load i32*, i32** %80, align 8, !tbaa !15
  %94 = ptrtoint i32* %93 to i64
  %95 = ptrtoint i32* %92 to i64
  %96 = sub i64 %94, %95
  %97 = icmp sgt i64 %96, 15
  br i1 %97, label %98, label %127

98:                                               ; preds = %89
  %99 = ashr i64 %96, 4
  %100 = getelementptr inbounds %struct.Field, %struct.Field* %91, i64 0, i32 1, i32 0
  %101 = load i32, i32* %100, align 8, !tbaa !58
  br label %102

102:                                              ; preds = %123, %98
  %103 = phi i64 [ %99, %98 ], [ %125, %123 ]
  %104 = phi i32* [ %92, %98 ], [ %124, %123 ]
  %105 = load i32, i32* %104, align 4, !tbaa !21
  %106 = add nsw i32 %105, %101
  %107 = icmp slt i32 %106, 65
  br i1 %107, label %163, label %108

108:                                              ; preds = %102
  %109 = getelementptr inbounds i32, i32* %104, i64 1
  %110 = load i32, i32* %109, align 4, !tbaa !21
  %111 = add nsw i32 %110, %101
  %112 = icmp slt i32 %111, 65
  br i1 %112, label %161, label %113

113:                                              ; preds = %108
  %114 = getelementptr inbounds i32, i32* %104, i64 2
  %115 = load i32, i32* %114, align 4, !tbaa !21
  %116 = add nsw i32 %115, %101
  %117 = icmp slt i32 %116, 65
  br i1 %117, label %159, label %118

118:                                              ; preds = %113
  %119 = getelementptr inbounds i32, i32* %104, i64 3
  %120 = load i32, i32* %119, align 4, !tbaa !21
  %121 = add nsw i32 %120, %101
  %122 = icmp slt i32 %121, 65
  br i1 %122, label %157, label %123

123:                                              ; preds = %118
  %124 = getelementptr inbounds i32, i32* %104, i64 4
  %125 = add nsw i64 %103, -1
  %126 = icmp sgt i64 %103, 1
  br i1 %126, label %102, label %127, !llvm.loop !69

127:                                              ; preds = %123, %89
  %128 = phi i32* [ %92, %89 ], [ %124, %123 ]
  %129 = ptrtoint i32* %128 to i64
  %130 = sub i64 %94, %129
  %131 = ashr exact i64 %130, 2
  switch i64 %131, label %156 [
    i64 3, label %132
    i64 2, label %140
    i64 1, label %149
  ]

132:                                              ; preds = %127
  %133 = load i32, i32* %128, align 4, !tbaa !21
  %134 = getelementptr inbounds %struct.Field, %struct.Field* %91, i64 0, i32 1, i32 0
  %135 = load i32, i32* %134, align 8, !tbaa !58
  %136 = add nsw i32 %135, %133
  %137 = icmp slt i32 %136, 65
  br i1 %137, label %163, label %138

138:                                              ; preds = %132
  %139 = getelementptr inbounds i32, i32* %128, i64 1
  br label %140

140:                                              ; preds = %138, %127
  %141 = phi i32* [ %128, %127 ], [ %139, %138 ]
  %142 = load i32, i32* %141, align 4, !tbaa !21
  %143 = getelementptr inbounds %struct.Field, %struct.Field* %91, i64 0, i32 1, i32 0
  %144 = load i32, i32* %143, align 8, !tbaa !58
  %145 = add nsw i32 %144, %142
  %146 = icmp slt i32 %145, 65
  br i1 %146, label %163, label %147

147:                                              ; preds = %140
  %148 = getelementptr inbounds i32, i32* %141, i64 1
  br label %149

149:                                              ; preds = %147, %127
  %150 = phi i32* [ %128, %127 ], [ %148, %147 ]
  %151 = load i32, i32* %150, align 4, !tbaa !21
  %152 = getelementptr inbounds %struct.Field, %struct.Field* %91, i64 0, i32 1, i32 0
  %153 = load i32, i32* %152, align 8, !tbaa !58
  %154 = add nsw i32 %153, %151
  %155 = icmp slt i32 %154, 65
  br i1 %155, label %163, label %156

156:                                              ; preds = %149, %127
  br label %163

157:                                              ; preds = %118
  %158 = getelementptr inbounds i32, i32* %104, i64 3
  br label %163

159:                                              ; preds = %113
  %160 = getelementptr inbounds i32, i32* %104, i64 2
  br label %163

161:                                              ; preds = %108
  %162 = getelementptr inbounds i32, i32* %104, i64 1
  br label %163

163:                                              ; preds = %102, %157, %159, %161, %156, %149, %140, %132
  %164 = phi i32* [ %93, %156 ], [ %128, %132 ], [ %141, %140 ], [ %150, %149 ], [ %158, %157 ], [ %160, %159 ], [ %162, %161 ], [ %104, %102 ]
  %165 = icmp eq i32* %164, %93
  br i1 %165, label %166, label %182

166:                                              ; preds = %163
  call void @llvm.lifetime.start.p0i8(i64 4, i8* nonnull %81) #21
  store i32 0, i32* %4, align 4, !tbaa !21
  %167 = ptrtoint i32* %164 to i64
  %168 = sub i64 %167, %95
  %169 = ashr exact i64 %168, 2
  %170 = load i32*, i32** %82, align 8, !tbaa !70
  %171 = icmp eq i32* %93, %170
  br i1 %171, label %174, label %172

172:                                              ; preds = %166
  store i32 0, i32* %93, align 4, !tbaa !21
  %173 = getelementptr inbounds i32, i32* %93, i64 1
  store i32* %173, i32** %80, align 8, !tbaa !18
  br label %176

174:                                              ; preds = %166
  %175 = getelementptr inbounds i32, i32* %92, i64 %169
  invoke void @_ZNSt6vectorIiSaIiEE17_M_realloc_insertIJiEEEvN9__gnu_cxx17__normal_iteratorIPiS1_EEDpOT_(%"class.std::vector.3"* noundef nonnull align 8 dereferenceable(24) %78, i32* %175, i32* noundef nonnull align 4 dereferenceable(4) %4)
          to label %176 unwind label %179

176:                                              ; preds = %174, %172
  %177 = load i32*, i32** %79, align 8, !tbaa !20
  %178 = getelementptr inbounds i32, i32* %177, i64 %169
  call void @llvm.lifetime.end.p0i8(i64 4, i8* nonnull %81) #21
  br label %182

179:                                              ; preds = %174
  %180 = landingpad { i8*, i32 }
          cleanup
  %181 = bitcast i32* %4 to i8*
  call void @llvm.lifetime.end.p0i8(i64 4, i8* nonnull %181) #21
  br label %199

182:                                              ; preds = %176, %163
  %183 = phi i32* [ %178, %176 ], [ %164, %163 ]
  %184 = load i32*, i32** %79, align 8, !tbaa !15
  %185 = ptrtoint i32* %183 to i64
  %186 = ptrtoint i32* %184 to i64
  %187 = sub i64 %185, %186
  %188 = lshr exact i64 %187, 2
  %189 = trunc i64 %188 to i32
  %190 = getelementptr inbounds %struct.Field, %struct.Field* %91, i64 0, i32 2
  store i32 %189, i32* %190, align 8, !tbaa !31
  %191 = load i32, i32* %183, align 4, !tbaa !21
  %192 = getelementptr inbounds %struct.Field, %struct.Field* %91, i64 0, i32 3
  store i32 %191, i32* %192, align 4, !tbaa !36
  %193 = getelementptr inbounds %struct.Field, %struct.Field* %91, i64 0, i32 1, i32 0
  %194 = load i32, i32* %193, align 8, !tbaa !58
  %195 = load i32, i32* %183, align 4, !tbaa !21
  %196 = add nsw i32 %195, %194
  store i32 %196, i32* %183, align 4, !tbaa !21
  %197 = getelementptr inbounds %struct.Field*, %struct.Field** %90, i64 1
  %198 = icmp eq %struct.Field** %197, %75
  br i1 %198, label %83, label %89, !llvm.loop !71

199:                                              ; preds = %179, %52, %70
  %200 = phi { i8*, i32 } [ %71, %70 ], [ %180, %179 ], [ %53, %52 ]
  %201 = getelementptr inbounds %"class.std::vector.18", %"class.std::vector.18"* %2, i64 0, i32 0, i32 0, i32 0, i32 0
  %202 = load %struct.Field**, %struct.Field*** %201, align 8, !tbaa !68
  %203 = icmp eq %struct.Field** %202, null
  br i1 %203, label %206, label %204

204:                                              ; preds = %199
  %205 = bitcast %struct.Field** %202 to i8*
  call void @_ZdlPv(i8* noundef %205) #23
  br label %206

206:                                              ; preds = %199, %204
  call void @llvm.lifetime.end.p0i8(i64 24, i8* nonnull %5) #21
  resume { i8*, i32 } %200
}

; Function Attrs: nounwind uwtable
declare void @_ZNSt7__cxx1119basic_istringstreamIcSt11char_traitsIcESaIcEED1Ev(%"class.std::__cxx11::basic_istringstream"* noundef nonnull align 8 dereferenceable(120)) unnamed_addr #8 align 2

; Function Attrs: nounwind uwtable
define linkonce_odr dso_local void @_ZNSt6vectorI5FieldSaIS0_EED2Ev(%"class.std::vector"* noundef nonnull align 8 dereferenceable(24) %0) unnamed_addr #8 comdat align 2 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) {
  %2 = getelementptr inbounds %"class.std::vector", %"class.std::vector"* %0, i64 0, i32 0, i32 0, i32 0, i32 0
  %3 = load %struct.Field*, %struct.Field** %2, align 8, !tbaa !26
  %4 = getelementptr inbounds %"class.std::vector", %"class.std::vector"* %0, i64 0, i32 0, i32 0, i32 0, i32 1
  %5 = load %struct.Field*, %struct.Field** %4, align 8, !tbaa !28
  %6 = icmp eq %struct.Field* %3, %5
  br i1 %6, label %18, label %7

7:                                                ; preds = %1, %15
  %8 = phi %struct.Field* [ %16, %15 ], [ %3, %1 ]
  %9 = getelementptr inbounds %struct.Field, %struct.Field* %8, i64 0, i32 0, i32 0, i32 0
  %10 = load i8*, i8** %9, align 8, !tbaa !10
  %11 = getelementptr inbounds %struct.Field, %struct.Field* %8, i64 0, i32 0, i32 2
  %12 = bitcast %union.anon* %11 to i8*
  %13 = icmp eq i8* %10, %12
  br i1 %13, label %15, label %14

14:                                               ; preds = %7
  call void @_ZdlPv(i8* noundef %10) #23
  br label %15

15:                                               ; preds = %14, %7
  %16 = getelementptr inbounds %struct.Field, %struct.Field* %8, i64 1
  %17 = icmp eq %struct.Field* %16, %5
  br i1 %17, label %18, label %7, !llvm.loop !29

18:                                               ; preds = %15, %1
  %19 = getelementptr inbounds %"class.std::vector", %"class.std::vector"* %0, i64 0, i32 0, i32 0, i32 0, i32 0
  %20 = load %struct.Field*, %struct.Field** %19, align 8, !tbaa !26
  %21 = icmp eq %struct.Field* %20, null
  br i1 %21, label %24, label %22

22:                                               ; preds = %18
  %23 = bitcast %struct.Field* %20 to i8*
  call void @_ZdlPv(i8* noundef %23) #23
  br label %24

24:                                               ; preds = %18, %22
  ret void
}

; Function Attrs: noreturn
declare void @_ZSt20__throw_length_errorPKc(i8* noundef) local_unnamed_addr #9

; Function Attrs: noreturn
declare void @_ZSt28__throw_bad_array_new_lengthv() local_unnamed_addr #9

; Function Attrs: noreturn
declare void @_ZSt17__throw_bad_allocv() local_unnamed_addr #9

; Function Attrs: nobuiltin allocsize(0)
declare noundef nonnull i8* @_Znwm(i64 noundef) local_unnamed_addr #10

; Function Attrs: argmemonly mustprogress nofree nounwind willreturn
declare void @llvm.memcpy.p0i8.p0i8.i64(i8* noalias nocapture writeonly, i8* noalias nocapture readonly, i64, i1 immarg) #11

; Function Attrs: nobuiltin nounwind
declare void @_ZdlPv(i8* noundef) local_unnamed_addr #12

; Function Attrs: nounwind
declare void @_ZNSt6localeD1Ev(%"class.std::locale"* noundef nonnull align 8 dereferenceable(8)) unnamed_addr #13

; Function Attrs: nounwind
declare void @_ZNSt8ios_baseD2Ev(%"class.std::ios_base"* noundef nonnull align 8 dereferenceable(216)) unnamed_addr #13

; Function Attrs: uwtable
define linkonce_odr dso_local void @_ZNSt6vectorI5FieldSaIS0_EE17_M_realloc_insertIJS0_EEEvN9__gnu_cxx17__normal_iteratorIPS0_S2_EEDpOT_(%"class.std::vector"* noundef nonnull align 8 dereferenceable(24) %0, %struct.Field* %1, %struct.Field* noundef nonnull align 8 dereferenceable(56) %2) local_unnamed_addr #4 comdat align 2 personality i32 (...)* @__gxx_personality_v0 {
  %4 = getelementptr inbounds %"class.std::vector", %"class.std::vector"* %0, i64 0, i32 0, i32 0, i32 0, i32 1
  %5 = load %struct.Field*, %struct.Field** %4, align 8, !tbaa !28
  %6 = getelementptr inbounds %"class.std::vector", %"class.std::vector"* %0, i64 0, i32 0, i32 0, i32 0, i32 0
  %7 = load %struct.Field*, %struct.Field** %6, align 8, !tbaa !26
  %8 = ptrtoint %struct.Field* %5 to i64
  %9 = ptrtoint %struct.Field* %7 to i64
  %10 = sub i64 %8, %9
  %11 = sdiv exact i64 %10, 56
  %12 = icmp eq i64 %10, 9223372036854775800
  br i1 %12, label %13, label %14

13:                                               ; preds = %3
  call void @_ZSt20__throw_length_errorPKc(i8* noundef getelementptr inbounds ([26 x i8], [26 x i8]* @.str.13, i64 0, i64 0)) #25
  unreachable

14:                                               ; preds = %3
  %15 = icmp eq i64 %10, 0
  %16 = select i1 %15, i64 1, i64 %11
  %17 = add nsw i64 %16, %11
  %18 = icmp ult i64 %17, %11
  %19 = icmp ugt i64 %17, 164703072086692425
  %20 = or i1 %18, %19
  %21 = select i1 %20, i64 164703072086692425, i64 %17
  %22 = ptrtoint %struct.Field* %1 to i64
  %23 = sub i64 %22, %9
  %24 = sdiv exact i64 %23, 56
  %25 = icmp eq i64 %21, 0
  br i1 %25, label %36, label %26

26:                                               ; preds = %14
  %27 = icmp ugt i64 %21, 164703072086692425
  br i1 %27, label %28, label %32, !prof !53

28:                                               ; preds = %26
  %29 = icmp ugt i64 %21, 329406144173384850
  br i1 %29, label %30, label %31

30:                                               ; preds = %28
  call void @_ZSt28__throw_bad_array_new_lengthv() #25
  unreachable

31:                                               ; preds = %28
  call void @_ZSt17__throw_bad_allocv() #25
  unreachable

32:                                               ; preds = %26
  %33 = mul i64 %21, 56
  %34 = call noalias noundef nonnull i8* @_Znwm(i64 noundef %33) #22
  %35 = bitcast i8* %34 to %struct.Field*
  br label %36

36:                                               ; preds = %14, %32
  %37 = phi %struct.Field* [ %35, %32 ], [ null, %14 ]
  %38 = getelementptr inbounds %struct.Field, %struct.Field* %37, i64 %24
  %39 = getelementptr inbounds %struct.Field, %struct.Field* %37, i64 %24, i32 0, i32 2
  %40 = bitcast %union.anon* %39 to i8*
  %41 = bitcast %struct.Field* %38 to %union.anon**
  store %union.anon* %39, %union.anon** %41, align 8, !tbaa !5
  %42 = getelementptr inbounds %struct.Field, %struct.Field* %2, i64 0, i32 0, i32 0, i32 0
  %43 = load i8*, i8** %42, align 8, !tbaa !10
  %44 = getelementptr inbounds %struct.Field, %struct.Field* %2, i64 0, i32 0, i32 2
  %45 = bitcast %union.anon* %44 to i8*
  %46 = icmp eq i8* %43, %45
  br i1 %46, label %47, label %53

47:                                               ; preds = %36
  %48 = getelementptr inbounds %struct.Field, %struct.Field* %2, i64 0, i32 0, i32 1
  %49 = load i64, i64* %48, align 8, !tbaa !14
  %50 = add i64 %49, 1
  %51 = icmp eq i64 %50, 0
  br i1 %51, label %58, label %52

52:                                               ; preds = %47
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* nonnull align 8 %40, i8* nonnull align 8 %45, i64 %50, i1 false) #21
  br label %58

53:                                               ; preds = %36
  %54 = getelementptr inbounds %struct.Field, %struct.Field* %38, i64 0, i32 0, i32 0, i32 0
  store i8* %43, i8** %54, align 8, !tbaa !10
  %55 = getelementptr inbounds %struct.Field, %struct.Field* %2, i64 0, i32 0, i32 2, i32 0
  %56 = load i64, i64* %55, align 8, !tbaa !13
  %57 = getelementptr inbounds %struct.Field, %struct.Field* %37, i64 %24, i32 0, i32 2, i32 0
  store i64 %56, i64* %57, align 8, !tbaa !13
  br label %58

58:                                               ; preds = %47, %52, %53
  %59 = getelementptr inbounds %struct.Field, %struct.Field* %2, i64 0, i32 0, i32 1
  %60 = load i64, i64* %59, align 8, !tbaa !14
  %61 = getelementptr inbounds %struct.Field, %struct.Field* %37, i64 %24, i32 0, i32 1
  store i64 %60, i64* %61, align 8, !tbaa !14
  %62 = bitcast %struct.Field* %2 to %union.anon**
  store %union.anon* %44, %union.anon** %62, align 8, !tbaa !10
  store i64 0, i64* %59, align 8, !tbaa !14
  store i8 0, i8* %45, align 8, !tbaa !13
  %63 = getelementptr inbounds %struct.Field, %struct.Field* %37, i64 %24, i32 1
  %64 = getelementptr inbounds %struct.Field, %struct.Field* %2, i64 0, i32 1
  %65 = bitcast %struct.QuantType* %63 to i8*
  %66 = bitcast %struct.QuantType* %64 to i8*
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* noundef nonnull align 8 dereferenceable(24) %65, i8* noundef nonnull align 8 dereferenceable(24) %66, i64 24, i1 false) #21
  %67 = icmp eq %struct.Field* %7, %1
  br i1 %67, label %106, label %68

68:                                               ; preds = %58, %102
  %69 = phi %struct.Field* [ %104, %102 ], [ %37, %58 ]
  %70 = phi %struct.Field* [ %103, %102 ], [ %7, %58 ]
  call void @llvm.experimental.noalias.scope.decl(metadata !72) #21
  call void @llvm.experimental.noalias.scope.decl(metadata !75) #21
  %71 = getelementptr inbounds %struct.Field, %struct.Field* %69, i64 0, i32 0, i32 2
  %72 = bitcast %union.anon* %71 to i8*
  %73 = bitcast %struct.Field* %69 to %union.anon**
  store %union.anon* %71, %union.anon** %73, align 8, !tbaa !5, !alias.scope !72, !noalias !75
  %74 = getelementptr inbounds %struct.Field, %struct.Field* %70, i64 0, i32 0, i32 0, i32 0
  %75 = load i8*, i8** %74, align 8, !tbaa !10, !alias.scope !75, !noalias !72
  %76 = getelementptr inbounds %struct.Field, %struct.Field* %70, i64 0, i32 0, i32 2
  %77 = bitcast %union.anon* %76 to i8*
  %78 = icmp eq i8* %75, %77
  br i1 %78, label %79, label %85

79:                                               ; preds = %68
  %80 = getelementptr inbounds %struct.Field, %struct.Field* %70, i64 0, i32 0, i32 1
  %81 = load i64, i64* %80, align 8, !tbaa !14, !alias.scope !75, !noalias !72
  %82 = add i64 %81, 1
  %83 = icmp eq i64 %82, 0
  br i1 %83, label %90, label %84

84:                                               ; preds = %79
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* nonnull align 8 %72, i8* nonnull align 8 %77, i64 %82, i1 false) #21, !alias.scope !77
  br label %90

85:                                               ; preds = %68
  %86 = getelementptr inbounds %struct.Field, %struct.Field* %69, i64 0, i32 0, i32 0, i32 0
  store i8* %75, i8** %86, align 8, !tbaa !10, !alias.scope !72, !noalias !75
  %87 = getelementptr inbounds %struct.Field, %struct.Field* %70, i64 0, i32 0, i32 2, i32 0
  %88 = load i64, i64* %87, align 8, !tbaa !13, !alias.scope !75, !noalias !72
  %89 = getelementptr inbounds %struct.Field, %struct.Field* %69, i64 0, i32 0, i32 2, i32 0
  store i64 %88, i64* %89, align 8, !tbaa !13, !alias.scope !72, !noalias !75
  br label %90

90:                                               ; preds = %85, %84, %79
  %91 = getelementptr inbounds %struct.Field, %struct.Field* %70, i64 0, i32 0, i32 1
  %92 = load i64, i64* %91, align 8, !tbaa !14, !alias.scope !75, !noalias !72
  %93 = getelementptr inbounds %struct.Field, %struct.Field* %69, i64 0, i32 0, i32 1
  store i64 %92, i64* %93, align 8, !tbaa !14, !alias.scope !72, !noalias !75
  %94 = bitcast %struct.Field* %70 to %union.anon**
  store %union.anon* %76, %union.anon** %94, align 8, !tbaa !10, !alias.scope !75, !noalias !72
  store i64 0, i64* %91, align 8, !tbaa !14, !alias.scope !75, !noalias !72
  store i8 0, i8* %77, align 8, !tbaa !13, !alias.scope !75, !noalias !72
  %95 = getelementptr inbounds %struct.Field, %struct.Field* %69, i64 0, i32 1
  %96 = getelementptr inbounds %struct.Field, %struct.Field* %70, i64 0, i32 1
  %97 = bitcast %struct.QuantType* %95 to i8*
  %98 = bitcast %struct.QuantType* %96 to i8*
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* noundef nonnull align 8 dereferenceable(24) %97, i8* noundef nonnull align 8 dereferenceable(24) %98, i64 24, i1 false) #21, !alias.scope !77
  %99 = load i8*, i8** %74, align 8, !tbaa !10, !alias.scope !75, !noalias !72
  %100 = icmp eq i8* %99, %77
  br i1 %100, label %102, label %101

101:                                              ; preds = %90
  call void @_ZdlPv(i8* noundef %99) #23
  br label %102

102:                                              ; preds = %101, %90
  %103 = getelementptr inbounds %struct.Field, %struct.Field* %70, i64 1
  %104 = getelementptr inbounds %struct.Field, %struct.Field* %69, i64 1
  %105 = icmp eq %struct.Field* %103, %1
  br i1 %105, label %106, label %68, !llvm.loop !78

106:                                              ; preds = %102, %58
  %107 = phi %struct.Field* [ %37, %58 ], [ %104, %102 ]
  %108 = getelementptr inbounds %struct.Field, %struct.Field* %107, i64 1
  %109 = icmp eq %struct.Field* %5, %1
  br i1 %109, label %148, label %110

110:                                              ; preds = %106, %144
  %111 = phi %struct.Field* [ %146, %144 ], [ %108, %106 ]
  %112 = phi %struct.Field* [ %145, %144 ], [ %1, %106 ]
  call void @llvm.experimental.noalias.scope.decl(metadata !79) #21
  call void @llvm.experimental.noalias.scope.decl(metadata !82) #21
  %113 = getelementptr inbounds %struct.Field, %struct.Field* %111, i64 0, i32 0, i32 2
  %114 = bitcast %union.anon* %113 to i8*
  %115 = bitcast %struct.Field* %111 to %union.anon**
  store %union.anon* %113, %union.anon** %115, align 8, !tbaa !5, !alias.scope !79, !noalias !82
  %116 = getelementptr inbounds %struct.Field, %struct.Field* %112, i64 0, i32 0, i32 0, i32 0
  %117 = load i8*, i8** %116, align 8, !tbaa !10, !alias.scope !82, !noalias !79
  %118 = getelementptr inbounds %struct.Field, %struct.Field* %112, i64 0, i32 0, i32 2
  %119 = bitcast %union.anon* %118 to i8*
  %120 = icmp eq i8* %117, %119
  br i1 %120, label %121, label %127

121:                                              ; preds = %110
  %122 = getelementptr inbounds %struct.Field, %struct.Field* %112, i64 0, i32 0, i32 1
  %123 = load i64, i64* %122, align 8, !tbaa !14, !alias.scope !82, !noalias !79
  %124 = add i64 %123, 1
  %125 = icmp eq i64 %124, 0
  br i1 %125, label %132, label %126

126:                                              ; preds = %121
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* nonnull align 8 %114, i8* nonnull align 8 %119, i64 %124, i1 false) #21, !alias.scope !84
  br label %132

127:                                              ; preds = %110
  %128 = getelementptr inbounds %struct.Field, %struct.Field* %111, i64 0, i32 0, i32 0, i32 0
  store i8* %117, i8** %128, align 8, !tbaa !10, !alias.scope !79, !noalias !82
  %129 = getelementptr inbounds %struct.Field, %struct.Field* %112, i64 0, i32 0, i32 2, i32 0
  %130 = load i64, i64* %129, align 8, !tbaa !13, !alias.scope !82, !noalias !79
  %131 = getelementptr inbounds %struct.Field, %struct.Field* %111, i64 0, i32 0, i32 2, i32 0
  store i64 %130, i64* %131, align 8, !tbaa !13, !alias.scope !79, !noalias !82
  br label %132

132:                                              ; preds = %127, %126, %121
  %133 = getelementptr inbounds %struct.Field, %struct.Field* %112, i64 0, i32 0, i32 1
  %134 = load i64, i64* %133, align 8, !tbaa !14, !alias.scope !82, !noalias !79
  %135 = getelementptr inbounds %struct.Field, %struct.Field* %111, i64 0, i32 0, i32 1
  store i64 %134, i64* %135, align 8, !tbaa !14, !alias.scope !79, !noalias !82
  %136 = bitcast %struct.Field* %112 to %union.anon**
  store %union.anon* %118, %union.anon** %136, align 8, !tbaa !10, !alias.scope !82, !noalias !79
  store i64 0, i64* %133, align 8, !tbaa !14, !alias.scope !82, !noalias !79
  store i8 0, i8* %119, align 8, !tbaa !13, !alias.scope !82, !noalias !79
  %137 = getelementptr inbounds %struct.Field, %struct.Field* %111, i64 0, i32 1
  %138 = getelementptr inbounds %struct.Field, %struct.Field* %112, i64 0, i32 1
  %139 = bitcast %struct.QuantType* %137 to i8*
  %140 = bitcast %struct.QuantType* %138 to i8*
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* noundef nonnull align 8 dereferenceable(24) %139, i8* noundef nonnull align 8 dereferenceable(24) %140, i64 24, i1 false) #21, !alias.scope !84
  %141 = load i8*, i8** %116, align 8, !tbaa !10, !alias.scope !82, !noalias !79
  %142 = icmp eq i8* %141, %119
  br i1 %142, label %144, label %143

143:                                              ; preds = %132
  call void @_ZdlPv(i8* noundef %141) #23
  br label %144

144:                                              ; preds = %143, %132
  %145 = getelementptr inbounds %struct.Field, %struct.Field* %112, i64 1
  %146 = getelementptr inbounds %struct.Field, %struct.Field* %111, i64 1
  %147 = icmp eq %struct.Field* %145, %5
  br i1 %147, label %148, label %110, !llvm.loop !78

148:                                              ; preds = %144, %106
  %149 = phi %struct.Field* [ %108, %106 ], [ %146, %144 ]
  %150 = icmp eq %struct.Field* %7, null
  br i1 %150, label %153, label %151

151:                                              ; preds = %148
  %152 = bitcast %struct.Field* %7 to i8*
  call void @_ZdlPv(i8* noundef %152) #23
  br label %153

153:                                              ; preds = %148, %151
  %154 = getelementptr inbounds %"class.std::vector", %"class.std::vector"* %0, i64 0, i32 0, i32 0, i32 0, i32 2
  store %struct.Field* %37, %struct.Field** %6, align 8, !tbaa !26
  store %struct.Field* %149, %struct.Field** %4, align 8, !tbaa !28
  %155 = getelementptr inbounds %struct.Field, %struct.Field* %37, i64 %21
  store %struct.Field* %155, %struct.Field** %154, align 8, !tbaa !59
  ret void
}

declare i8* @__cxa_allocate_exception(i64) local_unnamed_addr

; Function Attrs: uwtable
define linkonce_odr dso_local void @_ZStplIcSt11char_traitsIcESaIcEENSt7__cxx1112basic_stringIT_T0_T1_EEPKS5_RKS8_(%"class.std::__cxx11::basic_string"* noalias sret(%"class.std::__cxx11::basic_string") align 8 %0, i8* noundef %1, %"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32) %2) local_unnamed_addr #4 comdat personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) {
  %4 = call i64 @strlen(i8* noundef nonnull dereferenceable(1) %1) #21
  %5 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %0, i64 0, i32 2
  %6 = bitcast %"class.std::__cxx11::basic_string"* %0 to %union.anon**
  store %union.anon* %5, %union.anon** %6, align 8, !tbaa !5
  %7 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %0, i64 0, i32 1
  store i64 0, i64* %7, align 8, !tbaa !14
  %8 = bitcast %union.anon* %5 to i8*
  store i8 0, i8* %8, align 8, !tbaa !13
  %9 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %2, i64 0, i32 1
  %10 = load i64, i64* %9, align 8, !tbaa !14
  %11 = add i64 %10, %4
  invoke void @_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7reserveEm(%"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32) %0, i64 noundef %11)
          to label %12 unwind label %66

12:                                               ; preds = %3
  %13 = load i64, i64* %7, align 8, !tbaa !14
  %14 = sub i64 9223372036854775807, %13
  %15 = icmp ult i64 %14, %4
  br i1 %15, label %16, label %18

16:                                               ; preds = %12
  invoke void @_ZSt20__throw_length_errorPKc(i8* noundef getelementptr inbounds ([21 x i8], [21 x i8]* @.str.15, i64 0, i64 0)) #25
          to label %17 unwind label %66

17:                                               ; preds = %16
  unreachable

18:                                               ; preds = %12
  %19 = add i64 %13, %4
  %20 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %0, i64 0, i32 0, i32 0
  %21 = load i8*, i8** %20, align 8, !tbaa !10
  %22 = icmp eq i8* %21, %8
  %23 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %0, i64 0, i32 2, i32 0
  %24 = load i64, i64* %23, align 8
  %25 = select i1 %22, i64 15, i64 %24
  %26 = icmp ugt i64 %19, %25
  br i1 %26, label %35, label %27

27:                                               ; preds = %18
  %28 = icmp eq i64 %4, 0
  br i1 %28, label %36, label %29

29:                                               ; preds = %27
  %30 = getelementptr inbounds i8, i8* %21, i64 %13
  %31 = icmp eq i64 %4, 1
  br i1 %31, label %32, label %34

32:                                               ; preds = %29
  %33 = load i8, i8* %1, align 1, !tbaa !13
  store i8 %33, i8* %30, align 1, !tbaa !13
  br label %36

34:                                               ; preds = %29
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* align 1 %30, i8* align 1 %1, i64 %4, i1 false) #21
  br label %36

35:                                               ; preds = %18
  invoke void @_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_mutateEmmPKcm(%"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32) %0, i64 noundef %13, i64 noundef 0, i8* noundef %1, i64 noundef %4)
          to label %36 unwind label %66

36:                                               ; preds = %35, %27, %32, %34
  store i64 %19, i64* %7, align 8, !tbaa !14
  %37 = load i8*, i8** %20, align 8, !tbaa !10
  %38 = getelementptr inbounds i8, i8* %37, i64 %19
  store i8 0, i8* %38, align 1, !tbaa !13
  %39 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %2, i64 0, i32 0, i32 0
  %40 = load i8*, i8** %39, align 8, !tbaa !10
  %41 = load i64, i64* %9, align 8, !tbaa !14
  %42 = load i64, i64* %7, align 8, !tbaa !14
  %43 = sub i64 9223372036854775807, %42
  %44 = icmp ult i64 %43, %41
  br i1 %44, label %45, label %47

45:                                               ; preds = %36
  invoke void @_ZSt20__throw_length_errorPKc(i8* noundef getelementptr inbounds ([21 x i8], [21 x i8]* @.str.15, i64 0, i64 0)) #25
          to label %46 unwind label %66

46:                                               ; preds = %45
  unreachable

47:                                               ; preds = %36
  %48 = add i64 %42, %41
  %49 = load i8*, i8** %20, align 8, !tbaa !10
  %50 = icmp eq i8* %49, %8
  %51 = load i64, i64* %23, align 8
  %52 = select i1 %50, i64 15, i64 %51
  %53 = icmp ugt i64 %48, %52
  br i1 %53, label %62, label %54

54:                                               ; preds = %47
  %55 = icmp eq i64 %41, 0
  br i1 %55, label %63, label %56

56:                                               ; preds = %54
  %57 = getelementptr inbounds i8, i8* %49, i64 %42
  %58 = icmp eq i64 %41, 1
  br i1 %58, label %59, label %61

59:                                               ; preds = %56
  %60 = load i8, i8* %40, align 1, !tbaa !13
  store i8 %60, i8* %57, align 1, !tbaa !13
  br label %63

61:                                               ; preds = %56
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* align 1 %57, i8* align 1 %40, i64 %41, i1 false) #21
  br label %63

62:                                               ; preds = %47
  invoke void @_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_mutateEmmPKcm(%"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32) %0, i64 noundef %42, i64 noundef 0, i8* noundef %40, i64 noundef %41)
          to label %63 unwind label %66

63:                                               ; preds = %62, %54, %59, %61
  store i64 %48, i64* %7, align 8, !tbaa !14
  %64 = load i8*, i8** %20, align 8, !tbaa !10
  %65 = getelementptr inbounds i8, i8* %64, i64 %48
  store i8 0, i8* %65, align 1, !tbaa !13
  ret void

66:                                               ; preds = %62, %45, %35, %16, %3
  %67 = landingpad { i8*, i32 }
          cleanup
  %68 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %0, i64 0, i32 0, i32 0
  %69 = load i8*, i8** %68, align 8, !tbaa !10
  %70 = icmp eq i8* %69, %8
  br i1 %70, label %72, label %71

71:                                               ; preds = %66
  call void @_ZdlPv(i8* noundef %69) #23
  br label %72

72:                                               ; preds = %71, %66
  resume { i8*, i32 } %67
}

declare void @_ZNSt16invalid_argumentC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(%"class.std::invalid_argument"* noundef nonnull align 8 dereferenceable(16), %"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32)) unnamed_addr #7

; Function Attrs: nounwind
declare void @_ZNSt16invalid_argumentD1Ev(%"class.std::invalid_argument"* noundef nonnull align 8 dereferenceable(16)) unnamed_addr #13

declare void @__cxa_throw(i8*, i8*, i8*) local_unnamed_addr

declare void @__cxa_free_exception(i8*) local_unnamed_addr

; Function Attrs: argmemonly mustprogress nofree nounwind readonly willreturn
declare i8* @memchr(i8* noundef, i32 noundef, i64 noundef) local_unnamed_addr #14

; Function Attrs: mustprogress uwtable
define linkonce_odr dso_local void @_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7reserveEm(%"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32) %0, i64 noundef %1) local_unnamed_addr #15 comdat align 2 personality i32 (...)* @__gxx_personality_v0 {
  %3 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %0, i64 0, i32 0, i32 0
  %4 = load i8*, i8** %3, align 8, !tbaa !10
  %5 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %0, i64 0, i32 2
  %6 = bitcast %union.anon* %5 to i8*
  %7 = icmp eq i8* %4, %6
  %8 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %0, i64 0, i32 2, i32 0
  %9 = load i64, i64* %8, align 8
  %10 = select i1 %7, i64 15, i64 %9
  %11 = icmp ult i64 %10, %1
  br i1 %11, label %12, label %35

12:                                               ; preds = %2
  %13 = icmp slt i64 %1, 0
  br i1 %13, label %14, label %15

14:                                               ; preds = %12
  call void @_ZSt20__throw_length_errorPKc(i8* noundef getelementptr inbounds ([24 x i8], [24 x i8]* @.str.12, i64 0, i64 0)) #25
  unreachable

15:                                               ; preds = %12
  %16 = shl i64 %10, 1
  %17 = icmp ugt i64 %16, %1
  %18 = icmp ult i64 %16, 9223372036854775807
  %19 = select i1 %18, i64 %16, i64 9223372036854775807
  %20 = select i1 %17, i64 %19, i64 %1
  %21 = add i64 %20, 1
  %22 = icmp slt i64 %21, 0
  br i1 %22, label %23, label %24, !prof !53

23:                                               ; preds = %15
  call void @_ZSt17__throw_bad_allocv() #25
  unreachable

24:                                               ; preds = %15
  %25 = call noalias noundef nonnull i8* @_Znwm(i64 noundef %21) #22
  %26 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %0, i64 0, i32 1
  %27 = load i64, i64* %26, align 8, !tbaa !14
  switch i64 %27, label %30 [
    i64 0, label %28
    i64 -1, label %32
  ]

28:                                               ; preds = %24
  %29 = load i8, i8* %4, align 1, !tbaa !13
  store i8 %29, i8* %25, align 1, !tbaa !13
  br label %32

30:                                               ; preds = %24
  %31 = add i64 %27, 1
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* nonnull align 1 %25, i8* align 1 %4, i64 %31, i1 false) #21
  br label %32

32:                                               ; preds = %24, %28, %30
  br i1 %7, label %34, label %33

33:                                               ; preds = %32
  call void @_ZdlPv(i8* noundef %4) #23
  br label %34

34:                                               ; preds = %32, %33
  store i8* %25, i8** %3, align 8, !tbaa !10
  store i64 %20, i64* %8, align 8, !tbaa !13
  br label %35

35:                                               ; preds = %2, %34
  ret void
}

; Function Attrs: argmemonly mustprogress nofree nounwind readonly willreturn
declare i64 @strlen(i8* nocapture noundef) local_unnamed_addr #14

; Function Attrs: mustprogress uwtable
define linkonce_odr dso_local void @_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_mutateEmmPKcm(%"class.std::__cxx11::basic_string"* noundef nonnull align 8 dereferenceable(32) %0, i64 noundef %1, i64 noundef %2, i8* noundef %3, i64 noundef %4) local_unnamed_addr #15 comdat align 2 personality i32 (...)* @__gxx_personality_v0 {
  %6 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %0, i64 0, i32 1
  %7 = load i64, i64* %6, align 8, !tbaa !14
  %8 = add i64 %2, %1
  %9 = sub i64 %7, %8
  %10 = sub i64 %4, %2
  %11 = add i64 %10, %7
  %12 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %0, i64 0, i32 0, i32 0
  %13 = load i8*, i8** %12, align 8, !tbaa !10
  %14 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %0, i64 0, i32 2
  %15 = bitcast %union.anon* %14 to i8*
  %16 = icmp eq i8* %13, %15
  %17 = getelementptr inbounds %"class.std::__cxx11::basic_string", %"class.std::__cxx11::basic_string"* %0, i64 0, i32 2, i32 0
  %18 = load i64, i64* %17, align 8
  %19 = select i1 %16, i64 15, i64 %18
  %20 = icmp slt i64 %11, 0
  br i1 %20, label %21, label %22

21:                                               ; preds = %5
  call void @_ZSt20__throw_length_errorPKc(i8* noundef getelementptr inbounds ([24 x i8], [24 x i8]* @.str.12, i64 0, i64 0)) #25
  unreachable

22:                                               ; preds = %5
  %23 = icmp ugt i64 %11, %19
  br i1 %23, label %24, label %30

24:                                               ; preds = %22
  %25 = shl i64 %19, 1
  %26 = icmp ult i64 %11, %25
  br i1 %26, label %27, label %30

27:                                               ; preds = %24
  %28 = icmp ult i64 %25, 9223372036854775807
  %29 = select i1 %28, i64 %25, i64 9223372036854775807
  br label %30

30:                                               ; preds = %27, %24, %22
  %31 = phi i64 [ %29, %27 ], [ %11, %24 ], [ %11, %22 ]
  %32 = add i64 %31, 1
  %33 = icmp slt i64 %32, 0
  br i1 %33, label %34, label %35, !prof !53

34:                                               ; preds = %30
  call void @_ZSt17__throw_bad_allocv() #25
  unreachable

35:                                               ; preds = %30
  %36 = call noalias noundef nonnull i8* @_Znwm(i64 noundef %32) #22
  switch i64 %1, label %39 [
    i64 0, label %40
    i64 1, label %37
  ]

37:                                               ; preds = %35
  %38 = load i8, i8* %13, align 1, !tbaa !13
  store i8 %38, i8* %36, align 1, !tbaa !13
  br label %40

39:                                               ; preds = %35
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* nonnull align 1 %36, i8* align 1 %13, i64 %1, i1 false) #21
  br label %40

40:                                               ; preds = %39, %37, %35
  %41 = icmp ne i8* %3, null
  %42 = icmp ne i64 %4, 0
  %43 = and i1 %41, %42
  br i1 %43, label %44, label %49

44:                                               ; preds = %40
  %45 = getelementptr inbounds i8, i8* %36, i64 %1
  switch i64 %4, label %48 [
    i64 1, label %46
    i64 0, label %49
  ]

46:                                               ; preds = %44
  %47 = load i8, i8* %3, align 1, !tbaa !13
  store i8 %47, i8* %45, align 1, !tbaa !13
  br label %49

48:                                               ; preds = %44
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* nonnull align 1 %45, i8* nonnull align 1 %3, i64 %4, i1 false) #21
  br label %49

49:                                               ; preds = %48, %46, %44, %40
  %50 = icmp eq i64 %9, 0
  br i1 %50, label %60, label %51

51:                                               ; preds = %49
  %52 = getelementptr inbounds i8, i8* %36, i64 %1
  %53 = getelementptr inbounds i8, i8* %52, i64 %4
  %54 = getelementptr inbounds i8, i8* %13, i64 %1
  %55 = getelementptr inbounds i8, i8* %54, i64 %2
  %56 = icmp eq i64 %9, 1
  br i1 %56, label %57, label %59

57:                                               ; preds = %51
  %58 = load i8, i8* %55, align 1, !tbaa !13
  store i8 %58, i8* %53, align 1, !tbaa !13
  br label %60

59:                                               ; preds = %51
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* nonnull align 1 %53, i8* align 1 %55, i64 %9, i1 false) #21
  br label %60

60:                                               ; preds = %59, %57, %49
  br i1 %16, label %62, label %61

61:                                               ; preds = %60
  call void @_ZdlPv(i8* noundef %13) #23
  br label %62

62:                                               ; preds = %60, %61
  store i8* %36, i8** %12, align 8, !tbaa !10
  store i64 %31, i64* %17, align 8, !tbaa !13
  ret void
}

; Function Attrs: noreturn
declare void @_ZSt24__throw_out_of_range_fmtPKcz(i8* noundef, ...) local_unnamed_addr #9

; Function Attrs: mustprogress nofree nounwind willreturn
declare i64 @strtol(i8* noundef readonly, i8** nocapture noundef, i32 noundef) local_unnamed_addr #16

; Function Attrs: noreturn
declare void @_ZSt24__throw_invalid_argumentPKc(i8* noundef) local_unnamed_addr #9

; Function Attrs: mustprogress nofree nosync nounwind readnone willreturn
declare i32* @__errno_location() local_unnamed_addr #17

; Function Attrs: noreturn
declare void @_ZSt20__throw_out_of_rangePKc(i8* noundef) local_unnamed_addr #9

; Function Attrs: mustprogress nofree nounwind willreturn
declare double @strtod(i8* noundef readonly, i8** nocapture noundef) local_unnamed_addr #16

; Function Attrs: uwtable
define linkonce_odr dso_local void @_ZNSt6vectorIP5FieldSaIS1_EE17_M_realloc_insertIJS1_EEEvN9__gnu_cxx17__normal_iteratorIPS1_S3_EEDpOT_(%"class.std::vector.18"* noundef nonnull align 8 dereferenceable(24) %0, %struct.Field** %1, %struct.Field** noundef nonnull align 8 dereferenceable(8) %2) local_unnamed_addr #4 comdat align 2 {
  %4 = getelementptr inbounds %"class.std::vector.18", %"class.std::vector.18"* %0, i64 0, i32 0, i32 0, i32 0, i32 1
  %5 = load %struct.Field**, %struct.Field*** %4, align 8, !tbaa !64
  %6 = getelementptr inbounds %"class.std::vector.18", %"class.std::vector.18"* %0, i64 0, i32 0, i32 0, i32 0, i32 0
  %7 = load %struct.Field**, %struct.Field*** %6, align 8, !tbaa !68
  %8 = ptrtoint %struct.Field** %5 to i64
  %9 = ptrtoint %struct.Field** %7 to i64
  %10 = sub i64 %8, %9
  %11 = ashr exact i64 %10, 3
  %12 = icmp eq i64 %10, 9223372036854775800
  br i1 %12, label %13, label %14

13:                                               ; preds = %3
  call void @_ZSt20__throw_length_errorPKc(i8* noundef getelementptr inbounds ([26 x i8], [26 x i8]* @.str.13, i64 0, i64 0)) #25
  unreachable

14:                                               ; preds = %3
  %15 = icmp eq i64 %10, 0
  %16 = select i1 %15, i64 1, i64 %11
  %17 = add nsw i64 %16, %11
  %18 = icmp ult i64 %17, %11
  %19 = icmp ugt i64 %17, 1152921504606846975
  %20 = or i1 %18, %19
  %21 = select i1 %20, i64 1152921504606846975, i64 %17
  %22 = ptrtoint %struct.Field** %1 to i64
  %23 = sub i64 %22, %9
  %24 = ashr exact i64 %23, 3
  %25 = icmp eq i64 %21, 0
  br i1 %25, label %36, label %26

26:                                               ; preds = %14
  %27 = icmp ugt i64 %21, 1152921504606846975
  br i1 %27, label %28, label %32, !prof !53

28:                                               ; preds = %26
  %29 = icmp ugt i64 %21, 2305843009213693951
  br i1 %29, label %30, label %31

30:                                               ; preds = %28
  call void @_ZSt28__throw_bad_array_new_lengthv() #25
  unreachable

31:                                               ; preds = %28
  call void @_ZSt17__throw_bad_allocv() #25
  unreachable

32:                                               ; preds = %26
  %33 = shl i64 %21, 3
  %34 = call noalias noundef nonnull i8* @_Znwm(i64 noundef %33) #22
  %35 = bitcast i8* %34 to %struct.Field**
  br label %36

36:                                               ; preds = %14, %32
  %37 = phi %struct.Field** [ %35, %32 ], [ null, %14 ]
  %38 = getelementptr inbounds %struct.Field*, %struct.Field** %37, i64 %24
  %39 = load %struct.Field*, %struct.Field** %2, align 8, !tbaa !15
  store %struct.Field* %39, %struct.Field** %38, align 8, !tbaa !15
  %40 = icmp sgt i64 %23, 0
  br i1 %40, label %41, label %44

41:                                               ; preds = %36
  %42 = bitcast %struct.Field** %37 to i8*
  %43 = bitcast %struct.Field** %7 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %42, i8* align 8 %43, i64 %23, i1 false) #21
  br label %44

44:                                               ; preds = %36, %41
  %45 = getelementptr inbounds %struct.Field*, %struct.Field** %38, i64 1
  %46 = sub i64 %8, %22
  %47 = icmp sgt i64 %46, 0
  br i1 %47, label %48, label %51

48:                                               ; preds = %44
  %49 = bitcast %struct.Field** %45 to i8*
  %50 = bitcast %struct.Field** %1 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* nonnull align 8 %49, i8* align 8 %50, i64 %46, i1 false) #21
  br label %51

51:                                               ; preds = %44, %48
  %52 = icmp eq %struct.Field** %7, null
  br i1 %52, label %55, label %53

53:                                               ; preds = %51
  %54 = bitcast %struct.Field** %7 to i8*
  call void @_ZdlPv(i8* noundef %54) #23
  br label %55

55:                                               ; preds = %51, %53
  %56 = getelementptr inbounds %"class.std::vector.18", %"class.std::vector.18"* %0, i64 0, i32 0, i32 0, i32 0, i32 2
  %57 = ashr exact i64 %46, 3
  %58 = getelementptr inbounds %struct.Field*, %struct.Field** %45, i64 %57
  store %struct.Field** %37, %struct.Field*** %6, align 8, !tbaa !68
  store %struct.Field** %58, %struct.Field*** %4, align 8, !tbaa !64
  %59 = getelementptr inbounds %struct.Field*, %struct.Field** %37, i64 %21
  store %struct.Field** %59, %struct.Field*** %56, align 8, !tbaa !66
  ret void
}

; Function Attrs: argmemonly mustprogress nofree nounwind willreturn
declare void @llvm.memmove.p0i8.p0i8.i64(i8* nocapture writeonly, i8* nocapture readonly, i64, i1 immarg) #11

; Function Attrs: uwtable
define linkonce_odr dso_local void @_ZSt21__inplace_stable_sortIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEENS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_(%struct.Field** %0, %struct.Field** %1) local_unnamed_addr #4 comdat {
  %3 = ptrtoint %struct.Field** %1 to i64
  %4 = ptrtoint %struct.Field** %0 to i64
  %5 = sub i64 %3, %4
  %6 = icmp slt i64 %5, 120
  br i1 %6, label %7, label %52

7:                                                ; preds = %2
  %8 = icmp eq %struct.Field** %0, %1
  br i1 %8, label %59, label %9

9:                                                ; preds = %7
  %10 = getelementptr inbounds %struct.Field*, %struct.Field** %0, i64 1
  %11 = icmp eq %struct.Field** %10, %1
  br i1 %11, label %59, label %12

12:                                               ; preds = %9
  %13 = bitcast %struct.Field** %0 to i8*
  br label %14

14:                                               ; preds = %48, %12
  %15 = phi %struct.Field** [ %10, %12 ], [ %50, %48 ]
  %16 = phi %struct.Field** [ %0, %12 ], [ %15, %48 ]
  %17 = load %struct.Field*, %struct.Field** %15, align 8, !tbaa !15
  %18 = load %struct.Field*, %struct.Field** %0, align 8, !tbaa !15
  %19 = getelementptr inbounds %struct.Field, %struct.Field* %17, i64 0, i32 1, i32 0
  %20 = load i32, i32* %19, align 8, !tbaa !58
  %21 = getelementptr inbounds %struct.Field, %struct.Field* %18, i64 0, i32 1, i32 0
  %22 = load i32, i32* %21, align 8, !tbaa !58
  %23 = icmp sgt i32 %20, %22
  br i1 %23, label %24, label %34

24:                                               ; preds = %14
  %25 = ptrtoint %struct.Field** %15 to i64
  %26 = sub i64 %25, %4
  %27 = icmp eq i64 %26, 0
  br i1 %27, label %48, label %28

28:                                               ; preds = %24
  %29 = ashr exact i64 %26, 3
  %30 = getelementptr inbounds %struct.Field*, %struct.Field** %16, i64 2
  %31 = sub nsw i64 0, %29
  %32 = getelementptr inbounds %struct.Field*, %struct.Field** %30, i64 %31
  %33 = bitcast %struct.Field** %32 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* nonnull align 8 %33, i8* nonnull align 8 %13, i64 %26, i1 false) #21
  br label %48

34:                                               ; preds = %14
  %35 = load %struct.Field*, %struct.Field** %16, align 8, !tbaa !15
  %36 = getelementptr inbounds %struct.Field, %struct.Field* %35, i64 0, i32 1, i32 0
  %37 = load i32, i32* %36, align 8, !tbaa !58
  %38 = icmp sgt i32 %20, %37
  br i1 %38, label %39, label %48

39:                                               ; preds = %34, %39
  %40 = phi %struct.Field* [ %44, %39 ], [ %35, %34 ]
  %41 = phi %struct.Field** [ %43, %39 ], [ %16, %34 ]
  %42 = phi %struct.Field** [ %41, %39 ], [ %15, %34 ]
  store %struct.Field* %40, %struct.Field** %42, align 8, !tbaa !15
  %43 = getelementptr inbounds %struct.Field*, %struct.Field** %41, i64 -1
  %44 = load %struct.Field*, %struct.Field** %43, align 8, !tbaa !15
  %45 = getelementptr inbounds %struct.Field, %struct.Field* %44, i64 0, i32 1, i32 0
  %46 = load i32, i32* %45, align 8, !tbaa !58
  %47 = icmp sgt i32 %20, %46
  br i1 %47, label %39, label %48, !llvm.loop !85

48:                                               ; preds = %39, %34, %24, %28
  %49 = phi %struct.Field** [ %0, %28 ], [ %0, %24 ], [ %15, %34 ], [ %41, %39 ]
  store %struct.Field* %17, %struct.Field** %49, align 8, !tbaa !15
  %50 = getelementptr inbounds %struct.Field*, %struct.Field** %15, i64 1
  %51 = icmp eq %struct.Field** %50, %1
  br i1 %51, label %59, label %14, !llvm.loop !86

52:                                               ; preds = %2
  %53 = ashr exact i64 %5, 3
  %54 = sdiv i64 %53, 2
  %55 = getelementptr inbounds %struct.Field*, %struct.Field** %0, i64 %54
  call void @_ZSt21__inplace_stable_sortIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEENS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_(%struct.Field** %0, %struct.Field** %55)
  call void @_ZSt21__inplace_stable_sortIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEENS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_(%struct.Field** %55, %struct.Field** %1)
  %56 = ptrtoint %struct.Field** %55 to i64
  %57 = sub i64 %3, %56
  %58 = ashr exact i64 %57, 3
  call void @_ZSt22__merge_without_bufferIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEElNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_SG_T0_SH_T1_(%struct.Field** %0, %struct.Field** %55, %struct.Field** %1, i64 noundef %54, i64 noundef %58)
  br label %59

59:                                               ; preds = %48, %9, %7, %52
  ret void
}

; Function Attrs: uwtable
define linkonce_odr dso_local void @_ZSt22__stable_sort_adaptiveIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEES4_lNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_T1_T2_(%struct.Field** %0, %struct.Field** %1, %struct.Field** noundef %2, i64 noundef %3) local_unnamed_addr #4 comdat {
  %5 = ptrtoint %struct.Field** %1 to i64
  %6 = ptrtoint %struct.Field** %0 to i64
  %7 = sub i64 %5, %6
  %8 = ashr exact i64 %7, 3
  %9 = add nsw i64 %8, 1
  %10 = sdiv i64 %9, 2
  %11 = getelementptr inbounds %struct.Field*, %struct.Field** %0, i64 %10
  %12 = icmp sgt i64 %10, %3
  br i1 %12, label %13, label %14

13:                                               ; preds = %4
  call void @_ZSt22__stable_sort_adaptiveIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEES4_lNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_T1_T2_(%struct.Field** %0, %struct.Field** %11, %struct.Field** noundef %2, i64 noundef %3)
  call void @_ZSt22__stable_sort_adaptiveIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEES4_lNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_T1_T2_(%struct.Field** %11, %struct.Field** %1, %struct.Field** noundef %2, i64 noundef %3)
  br label %33

14:                                               ; preds = %4
  %15 = ptrtoint %struct.Field** %11 to i64
  %16 = getelementptr inbounds %struct.Field*, %struct.Field** %2, i64 %10
  call void @_ZSt22__chunk_insertion_sortIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEElNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_T1_(%struct.Field** %0, %struct.Field** %11, i64 noundef 7)
  %17 = icmp sgt i64 %7, 112
  br i1 %17, label %18, label %23

18:                                               ; preds = %14, %18
  %19 = phi i64 [ %21, %18 ], [ 7, %14 ]
  call void @_ZSt17__merge_sort_loopIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEES4_lNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_T1_T2_(%struct.Field** %0, %struct.Field** %11, %struct.Field** noundef %2, i64 noundef %19)
  %20 = shl nuw nsw i64 %19, 1
  call void @_ZSt17__merge_sort_loopIPP5FieldN9__gnu_cxx17__normal_iteratorIS2_St6vectorIS1_SaIS1_EEEElNS3_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS0_SD_E_EEEvT_SG_T0_T1_T2_(%struct.Field** noundef %2, %struct.Field** noundef nonnull %16, %struct.Field** %0, i64 noundef %20)
  %21 = shl nsw i64 %19, 2
  %22 = icmp slt i64 %21, %10
  br i1 %22, label %18, label %23, !llvm.loop !87

23:                                               ; preds = %18, %14
  %24 = sub i64 %5, %15
  %25 = ashr exact i64 %24, 3
  %26 = getelementptr inbounds %struct.Field*, %struct.Field** %2, i64 %25
  call void @_ZSt22__chunk_insertion_sortIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEElNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_T1_(%struct.Field** %11, %struct.Field** %1, i64 noundef 7)
  %27 = icmp sgt i64 %24, 56
  br i1 %27, label %28, label %33

28:                                               ; preds = %23, %28
  %29 = phi i64 [ %31, %28 ], [ 7, %23 ]
  call void @_ZSt17__merge_sort_loopIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEES4_lNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_T1_T2_(%struct.Field** %11, %struct.Field** %1, %struct.Field** noundef %2, i64 noundef %29)
  %30 = shl nuw nsw i64 %29, 1
  call void @_ZSt17__merge_sort_loopIPP5FieldN9__gnu_cxx17__normal_iteratorIS2_St6vectorIS1_SaIS1_EEEElNS3_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS0_SD_E_EEEvT_SG_T0_T1_T2_(%struct.Field** noundef %2, %struct.Field** noundef nonnull %26, %struct.Field** %11, i64 noundef %30)
  %31 = shl nsw i64 %29, 2
  %32 = icmp slt i64 %31, %25
  br i1 %32, label %28, label %33, !llvm.loop !87

33:                                               ; preds = %28, %23, %13
  %34 = ptrtoint %struct.Field** %11 to i64
  %35 = sub i64 %5, %34
  %36 = ashr exact i64 %35, 3
  call void @_ZSt16__merge_adaptiveIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEElS4_NS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_SG_T0_SH_T1_SH_T2_(%struct.Field** %0, %struct.Field** %11, %struct.Field** %1, i64 noundef %10, i64 noundef %36, %struct.Field** noundef %2, i64 noundef %3)
  ret void
}

; Function Attrs: nobuiltin nounwind allocsize(0)
declare noalias noundef i8* @_ZnwmRKSt9nothrow_t(i64 noundef, %"struct.std::nothrow_t"* noundef nonnull align 1 dereferenceable(1)) local_unnamed_addr #18

; Function Attrs: uwtable
define linkonce_odr dso_local void @_ZSt22__merge_without_bufferIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEElNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_SG_T0_SH_T1_(%struct.Field** %0, %struct.Field** %1, %struct.Field** %2, i64 noundef %3, i64 noundef %4) local_unnamed_addr #4 comdat {
  %6 = icmp eq i64 %3, 0
  %7 = icmp eq i64 %4, 0
  %8 = or i1 %6, %7
  br i1 %8, label %95, label %9

9:                                                ; preds = %5
  %10 = add nsw i64 %4, %3
  %11 = icmp eq i64 %10, 2
  br i1 %11, label %12, label %21

12:                                               ; preds = %9
  %13 = load %struct.Field*, %struct.Field** %1, align 8, !tbaa !15
  %14 = load %struct.Field*, %struct.Field** %0, align 8, !tbaa !15
  %15 = getelementptr inbounds %struct.Field, %struct.Field* %13, i64 0, i32 1, i32 0
  %16 = load i32, i32* %15, align 8, !tbaa !58
  %17 = getelementptr inbounds %struct.Field, %struct.Field* %14, i64 0, i32 1, i32 0
  %18 = load i32, i32* %17, align 8, !tbaa !58
  %19 = icmp sgt i32 %16, %18
  br i1 %19, label %20, label %95

20:                                               ; preds = %12
  store %struct.Field* %13, %struct.Field** %0, align 8, !tbaa !15
  store %struct.Field* %14, %struct.Field** %1, align 8, !tbaa !15
  br label %95

21:                                               ; preds = %9
  %22 = icmp sgt i64 %3, %4
  br i1 %22, label %23, label %55

23:                                               ; preds = %21
  %24 = sdiv i64 %3, 2
  %25 = getelementptr inbounds %struct.Field*, %struct.Field** %0, i64 %24
  %26 = ptrtoint %struct.Field** %2 to i64
  %27 = ptrtoint %struct.Field** %1 to i64
  %28 = sub i64 %26, %27
  %29 = icmp sgt i64 %28, 0
  br i1 %29, label %30, label %50

30:                                               ; preds = %23
  %31 = ashr exact i64 %28, 3
  %32 = load %struct.Field*, %struct.Field** %25, align 8, !tbaa !15
  %33 = getelementptr inbounds %struct.Field, %struct.Field* %32, i64 0, i32 1, i32 0
  %34 = load i32, i32* %33, align 8, !tbaa !58
  br label %35

35:                                               ; preds = %35, %30
  %36 = phi i64 [ %31, %30 ], [ %48, %35 ]
  %37 = phi %struct.Field** [ %1, %30 ], [ %47, %35 ]
  %38 = ashr i64 %36, 1
  %39 = getelementptr inbounds %struct.Field*, %struct.Field** %37, i64 %38
  %40 = load %struct.Field*, %struct.Field** %39, align 8, !tbaa !15
  %41 = getelementptr inbounds %struct.Field, %struct.Field* %40, i64 0, i32 1, i32 0
  %42 = load i32, i32* %41, align 8, !tbaa !58
  %43 = icmp sgt i32 %42, %34
  %44 = getelementptr inbounds %struct.Field*, %struct.Field** %39, i64 1
  %45 = xor i64 %38, -1
  %46 = add i64 %36, %45
  %47 = select i1 %43, %struct.Field** %44, %struct.Field** %37
  %48 = select i1 %43, i64 %46, i64 %38
  %49 = icmp sgt i64 %48, 0
  br i1 %49, label %35, label %50, !llvm.loop !88

50:                                               ; preds = %35, %23
  %51 = phi %struct.Field** [ %1, %23 ], [ %47, %35 ]
  %52 = ptrtoint %struct.Field** %51 to i64
  %53 = sub i64 %52, %27
  %54 = ashr exact i64 %53, 3
  br label %87

55:                                               ; preds = %21
  %56 = sdiv i64 %4, 2
  %57 = getelementptr inbounds %struct.Field*, %struct.Field** %1, i64 %56
  %58 = ptrtoint %struct.Field** %1 to i64
  %59 = ptrtoint %struct.Field** %0 to i64
  %60 = sub i64 %58, %59
  %61 = icmp sgt i64 %60, 0
  br i1 %61, label %62, label %82

62:                                               ; preds = %55
  %63 = ashr exact i64 %60, 3
  %64 = load %struct.Field*, %struct.Field** %57, align 8, !tbaa !15
  %65 = getelementptr inbounds %struct.Field, %struct.Field* %64, i64 0, i32 1, i32 0
  %66 = load i32, i32* %65, align 8, !tbaa !58
  br label %67

67:                                               ; preds = %67, %62
  %68 = phi i64 [ %63, %62 ], [ %80, %67 ]
  %69 = phi %struct.Field** [ %0, %62 ], [ %79, %67 ]
  %70 = ashr i64 %68, 1
  %71 = getelementptr inbounds %struct.Field*, %struct.Field** %69, i64 %70
  %72 = load %struct.Field*, %struct.Field** %71, align 8, !tbaa !15
  %73 = getelementptr inbounds %struct.Field, %struct.Field* %72, i64 0, i32 1, i32 0
  %74 = load i32, i32* %73, align 8, !tbaa !58
  %75 = icmp sgt i32 %66, %74
  %76 = getelementptr inbounds %struct.Field*, %struct.Field** %71, i64 1
  %77 = xor i64 %70, -1
  %78 = add i64 %68, %77
  %79 = select i1 %75, %struct.Field** %69, %struct.Field** %76
  %80 = select i1 %75, i64 %70, i64 %78
  %81 = icmp sgt i64 %80, 0
  br i1 %81, label %67, label %82, !llvm.loop !89

82:                                               ; preds = %67, %55
  %83 = phi %struct.Field** [ %0, %55 ], [ %79, %67 ]
  %84 = ptrtoint %struct.Field** %83 to i64
  %85 = sub i64 %84, %59
  %86 = ashr exact i64 %85, 3
  br label %87

87:                                               ; preds = %82, %50
  %88 = phi %struct.Field** [ %25, %50 ], [ %83, %82 ]
  %89 = phi %struct.Field** [ %51, %50 ], [ %57, %82 ]
  %90 = phi i64 [ %54, %50 ], [ %56, %82 ]
  %91 = phi i64 [ %24, %50 ], [ %86, %82 ]
  %92 = call %struct.Field** @_ZNSt3_V28__rotateIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS4_SaIS4_EEEEEET_SA_SA_SA_St26random_access_iterator_tag(%struct.Field** %88, %struct.Field** %1, %struct.Field** %89)
  call void @_ZSt22__merge_without_bufferIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEElNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_SG_T0_SH_T1_(%struct.Field** %0, %struct.Field** %88, %struct.Field** %92, i64 noundef %91, i64 noundef %90)
  %93 = sub nsw i64 %3, %91
  %94 = sub nsw i64 %4, %90
  call void @_ZSt22__merge_without_bufferIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEElNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_SG_T0_SH_T1_(%struct.Field** %92, %struct.Field** %89, %struct.Field** %2, i64 noundef %93, i64 noundef %94)
  br label %95

95:                                               ; preds = %12, %20, %5, %87
  ret void
}

; Function Attrs: uwtable
define linkonce_odr dso_local %struct.Field** @_ZNSt3_V28__rotateIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS4_SaIS4_EEEEEET_SA_SA_SA_St26random_access_iterator_tag(%struct.Field** %0, %struct.Field** %1, %struct.Field** %2) local_unnamed_addr #4 comdat {
  %4 = icmp eq %struct.Field** %0, %1
  br i1 %4, label %114, label %5

5:                                                ; preds = %3
  %6 = icmp eq %struct.Field** %2, %1
  br i1 %6, label %114, label %7

7:                                                ; preds = %5
  %8 = ptrtoint %struct.Field** %2 to i64
  %9 = ptrtoint %struct.Field** %0 to i64
  %10 = sub i64 %8, %9
  %11 = ashr exact i64 %10, 3
  %12 = ptrtoint %struct.Field** %1 to i64
  %13 = sub i64 %12, %9
  %14 = ashr exact i64 %13, 3
  %15 = sub nsw i64 %11, %14
  %16 = icmp eq i64 %14, %15
  br i1 %16, label %17, label %25

17:                                               ; preds = %7, %17
  %18 = phi %struct.Field** [ %23, %17 ], [ %1, %7 ]
  %19 = phi %struct.Field** [ %22, %17 ], [ %0, %7 ]
  %20 = load %struct.Field*, %struct.Field** %19, align 8, !tbaa !15
  %21 = load %struct.Field*, %struct.Field** %18, align 8, !tbaa !15
  store %struct.Field* %21, %struct.Field** %19, align 8, !tbaa !15
  store %struct.Field* %20, %struct.Field** %18, align 8, !tbaa !15
  %22 = getelementptr inbounds %struct.Field*, %struct.Field** %19, i64 1
  %23 = getelementptr inbounds %struct.Field*, %struct.Field** %18, i64 1
  %24 = icmp eq %struct.Field** %22, %1
  br i1 %24, label %114, label %17, !llvm.loop !90

25:                                               ; preds = %7
  %26 = sub i64 %8, %12
  %27 = ashr exact i64 %26, 3
  %28 = getelementptr inbounds %struct.Field*, %struct.Field** %0, i64 %27
  br label %29

29:                                               ; preds = %99, %25
  %30 = phi %struct.Field** [ %0, %25 ], [ %100, %99 ]
  %31 = phi i64 [ %14, %25 ], [ %101, %99 ]
  %32 = phi i64 [ %11, %25 ], [ %102, %99 ]
  %33 = phi %struct.Field** [ undef, %25 ], [ %103, %99 ]
  %34 = sub i64 %32, %31
  %35 = icmp slt i64 %31, %34
  br i1 %35, label %36, label %71

36:                                               ; preds = %29
  %37 = icmp eq i64 %31, 1
  br i1 %37, label %38, label %50

38:                                               ; preds = %36
  %39 = load %struct.Field*, %struct.Field** %30, align 8, !tbaa !15
  %40 = getelementptr inbounds %struct.Field*, %struct.Field** %30, i64 %32
  %41 = shl nsw i64 %32, 3
  %42 = add nsw i64 %41, -8
  %43 = icmp eq i64 %42, 0
  br i1 %43, label %48, label %44

44:                                               ; preds = %38
  %45 = getelementptr inbounds %struct.Field*, %struct.Field** %30, i64 1
  %46 = bitcast %struct.Field** %30 to i8*
  %47 = bitcast %struct.Field** %45 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* nonnull align 8 %46, i8* nonnull align 8 %47, i64 %42, i1 false) #21
  br label %48

48:                                               ; preds = %38, %44
  %49 = getelementptr inbounds %struct.Field*, %struct.Field** %40, i64 -1
  store %struct.Field* %39, %struct.Field** %49, align 8, !tbaa !15
  br label %114

50:                                               ; preds = %36
  %51 = icmp sgt i64 %34, 0
  br i1 %51, label %52, label %54

52:                                               ; preds = %50
  %53 = getelementptr %struct.Field*, %struct.Field** %30, i64 %31
  br label %61

54:                                               ; preds = %61, %50
  %55 = phi %struct.Field** [ %30, %50 ], [ %67, %61 ]
  %56 = srem i64 %32, %31
  %57 = icmp eq i64 %56, 0
  %58 = sub nsw i64 %31, %56
  %59 = select i1 %57, i64 0, i64 %31
  %60 = select i1 %57, %struct.Field** %28, %struct.Field** %33
  br i1 %57, label %114, label %99

61:                                               ; preds = %52, %61
  %62 = phi i64 [ %69, %61 ], [ 0, %52 ]
  %63 = phi %struct.Field** [ %67, %61 ], [ %30, %52 ]
  %64 = phi %struct.Field** [ %68, %61 ], [ %53, %52 ]
  %65 = load %struct.Field*, %struct.Field** %63, align 8, !tbaa !15
  %66 = load %struct.Field*, %struct.Field** %64, align 8, !tbaa !15
  store %struct.Field* %66, %struct.Field** %63, align 8, !tbaa !15
  store %struct.Field* %65, %struct.Field** %64, align 8, !tbaa !15
  %67 = getelementptr inbounds %struct.Field*, %struct.Field** %63, i64 1
  %68 = getelementptr inbounds %struct.Field*, %struct.Field** %64, i64 1
  %69 = add nuw nsw i64 %62, 1
  %70 = icmp eq i64 %69, %34
  br i1 %70, label %54, label %61, !llvm.loop !91

71:                                               ; preds = %29
  %72 = icmp eq i64 %34, 1
  %73 = getelementptr inbounds %struct.Field*, %struct.Field** %30, i64 %32
  br i1 %72, label %74, label %88

74:                                               ; preds = %71
  %75 = getelementptr inbounds %struct.Field*, %struct.Field** %73, i64 -1
  %76 = load %struct.Field*, %struct.Field** %75, align 8, !tbaa !15
  %77 = ptrtoint %struct.Field** %75 to i64
  %78 = ptrtoint %struct.Field** %30 to i64
  %79 = sub i64 %77, %78
  %80 = icmp eq i64 %79, 0
  br i1 %80, label %87, label %81

81:                                               ; preds = %74
  %82 = ashr exact i64 %79, 3
  %83 = sub nsw i64 0, %82
  %84 = getelementptr inbounds %struct.Field*, %struct.Field** %73, i64 %83
  %85 = bitcast %struct.Field** %84 to i8*
  %86 = bitcast %struct.Field** %30 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %85, i8* align 8 %86, i64 %79, i1 false) #21
  br label %87

87:                                               ; preds = %74, %81
  store %struct.Field* %76, %struct.Field** %30, align 8, !tbaa !15
  br label %114

88:                                               ; preds = %71
  %89 = sub i64 0, %34
  %90 = getelementptr inbounds %struct.Field*, %struct.Field** %73, i64 %89
  %91 = icmp sgt i64 %31, 0
  br i1 %91, label %104, label %92

92:                                               ; preds = %104, %88
  %93 = phi %struct.Field** [ %90, %88 ], [ %30, %104 ]
  %94 = srem i64 %32, %34
  %95 = icmp eq i64 %94, 0
  %96 = select i1 %95, i64 %34, i64 %94
  %97 = select i1 %95, i64 0, i64 %34
  %98 = select i1 %95, %struct.Field** %28, %struct.Field** %33
  br i1 %95, label %114, label %99

99:                                               ; preds = %92, %54
  %100 = phi %struct.Field** [ %55, %54 ], [ %93, %92 ]
  %101 = phi i64 [ %58, %54 ], [ %96, %92 ]
  %102 = phi i64 [ %59, %54 ], [ %97, %92 ]
  %103 = phi %struct.Field** [ %60, %54 ], [ %98, %92 ]
  br label %29, !llvm.loop !92

104:                                              ; preds = %88, %104
  %105 = phi i64 [ %112, %104 ], [ 0, %88 ]
  %106 = phi %struct.Field** [ %109, %104 ], [ %73, %88 ]
  %107 = phi %struct.Field** [ %108, %104 ], [ %90, %88 ]
  %108 = getelementptr inbounds %struct.Field*, %struct.Field** %107, i64 -1
  %109 = getelementptr inbounds %struct.Field*, %struct.Field** %106, i64 -1
  %110 = load %struct.Field*, %struct.Field** %108, align 8, !tbaa !15
  %111 = load %struct.Field*, %struct.Field** %109, align 8, !tbaa !15
  store %struct.Field* %111, %struct.Field** %108, align 8, !tbaa !15
  store %struct.Field* %110, %struct.Field** %109, align 8, !tbaa !15
  %112 = add nuw nsw i64 %105, 1
  %113 = icmp eq i64 %112, %31
  br i1 %113, label %92, label %104, !llvm.loop !93

114:                                              ; preds = %54, %92, %17, %87, %48, %5, %3
  %115 = phi %struct.Field** [ %2, %3 ], [ %0, %5 ], [ %28, %48 ], [ %28, %87 ], [ %1, %17 ], [ %60, %54 ], [ %98, %92 ]
  ret %struct.Field** %115
}

; Function Attrs: uwtable
define linkonce_odr dso_local void @_ZSt16__merge_adaptiveIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEElS4_NS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_SG_T0_SH_T1_SH_T2_(%struct.Field** %0, %struct.Field** %1, %struct.Field** %2, i64 noundef %3, i64 noundef %4, %struct.Field** noundef %5, i64 noundef %6) local_unnamed_addr #4 comdat {
  %8 = icmp sgt i64 %3, %4
  %9 = icmp sgt i64 %3, %6
  %10 = or i1 %8, %9
  br i1 %10, label %53, label %11

11:                                               ; preds = %7
  %12 = ptrtoint %struct.Field** %1 to i64
  %13 = ptrtoint %struct.Field** %0 to i64
  %14 = sub i64 %12, %13
  %15 = icmp eq i64 %14, 0
  br i1 %15, label %19, label %16

16:                                               ; preds = %11
  %17 = bitcast %struct.Field** %5 to i8*
  %18 = bitcast %struct.Field** %0 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %17, i8* align 8 %18, i64 %14, i1 false) #21
  br label %19

19:                                               ; preds = %11, %16
  %20 = ashr exact i64 %14, 3
  %21 = getelementptr inbounds %struct.Field*, %struct.Field** %5, i64 %20
  %22 = icmp eq i64 %14, 0
  br i1 %22, label %247, label %23

23:                                               ; preds = %19, %40
  %24 = phi %struct.Field** [ %42, %40 ], [ %5, %19 ]
  %25 = phi %struct.Field** [ %43, %40 ], [ %0, %19 ]
  %26 = phi %struct.Field** [ %41, %40 ], [ %1, %19 ]
  %27 = icmp eq %struct.Field** %26, %2
  br i1 %27, label %45, label %28

28:                                               ; preds = %23
  %29 = load %struct.Field*, %struct.Field** %26, align 8, !tbaa !15
  %30 = load %struct.Field*, %struct.Field** %24, align 8, !tbaa !15
  %31 = getelementptr inbounds %struct.Field, %struct.Field* %29, i64 0, i32 1, i32 0
  %32 = load i32, i32* %31, align 8, !tbaa !58
  %33 = getelementptr inbounds %struct.Field, %struct.Field* %30, i64 0, i32 1, i32 0
  %34 = load i32, i32* %33, align 8, !tbaa !58
  %35 = icmp sgt i32 %32, %34
  br i1 %35, label %36, label %38

36:                                               ; preds = %28
  store %struct.Field* %29, %struct.Field** %25, align 8, !tbaa !15
  %37 = getelementptr inbounds %struct.Field*, %struct.Field** %26, i64 1
  br label %40

38:                                               ; preds = %28
  store %struct.Field* %30, %struct.Field** %25, align 8, !tbaa !15
  %39 = getelementptr inbounds %struct.Field*, %struct.Field** %24, i64 1
  br label %40

40:                                               ; preds = %38, %36
  %41 = phi %struct.Field** [ %37, %36 ], [ %26, %38 ]
  %42 = phi %struct.Field** [ %24, %36 ], [ %39, %38 ]
  %43 = getelementptr inbounds %struct.Field*, %struct.Field** %25, i64 1
  %44 = icmp eq %struct.Field** %42, %21
  br i1 %44, label %247, label %23, !llvm.loop !94

45:                                               ; preds = %23
  %46 = ptrtoint %struct.Field** %21 to i64
  %47 = ptrtoint %struct.Field** %24 to i64
  %48 = sub i64 %46, %47
  %49 = icmp eq i64 %48, 0
  br i1 %49, label %247, label %50

50:                                               ; preds = %45
  %51 = bitcast %struct.Field** %25 to i8*
  %52 = bitcast %struct.Field** %24 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %51, i8* align 8 %52, i64 %48, i1 false) #21
  br label %247

53:                                               ; preds = %7
  %54 = icmp sgt i64 %4, %6
  br i1 %54, label %112, label %55

55:                                               ; preds = %53
  %56 = ptrtoint %struct.Field** %2 to i64
  %57 = ptrtoint %struct.Field** %1 to i64
  %58 = sub i64 %56, %57
  %59 = icmp eq i64 %58, 0
  br i1 %59, label %63, label %60

60:                                               ; preds = %55
  %61 = bitcast %struct.Field** %5 to i8*
  %62 = bitcast %struct.Field** %1 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %61, i8* align 8 %62, i64 %58, i1 false) #21
  br label %63

63:                                               ; preds = %55, %60
  %64 = ashr exact i64 %58, 3
  %65 = getelementptr inbounds %struct.Field*, %struct.Field** %5, i64 %64
  %66 = icmp eq %struct.Field** %0, %1
  %67 = icmp eq i64 %58, 0
  br i1 %66, label %68, label %75

68:                                               ; preds = %63
  br i1 %67, label %247, label %69

69:                                               ; preds = %68
  %70 = ashr exact i64 %58, 3
  %71 = sub nsw i64 0, %70
  %72 = getelementptr inbounds %struct.Field*, %struct.Field** %2, i64 %71
  %73 = bitcast %struct.Field** %72 to i8*
  %74 = bitcast %struct.Field** %5 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %73, i8* align 8 %74, i64 %58, i1 false) #21
  br label %247

75:                                               ; preds = %63
  br i1 %67, label %247, label %76

76:                                               ; preds = %75
  %77 = getelementptr inbounds %struct.Field*, %struct.Field** %65, i64 -1
  br label %78

78:                                               ; preds = %94, %76
  %79 = phi %struct.Field** [ %1, %76 ], [ %82, %94 ]
  %80 = phi %struct.Field** [ %2, %76 ], [ %93, %94 ]
  %81 = phi %struct.Field** [ %77, %76 ], [ %85, %94 ]
  %82 = getelementptr inbounds %struct.Field*, %struct.Field** %79, i64 -1
  br label %83

83:                                               ; preds = %78, %110
  %84 = phi %struct.Field** [ %93, %110 ], [ %80, %78 ]
  %85 = phi %struct.Field** [ %111, %110 ], [ %81, %78 ]
  %86 = load %struct.Field*, %struct.Field** %85, align 8, !tbaa !15
  %87 = load %struct.Field*, %struct.Field** %82, align 8, !tbaa !15
  %88 = getelementptr inbounds %struct.Field, %struct.Field* %86, i64 0, i32 1, i32 0
  %89 = load i32, i32* %88, align 8, !tbaa !58
  %90 = getelementptr inbounds %struct.Field, %struct.Field* %87, i64 0, i32 1, i32 0
  %91 = load i32, i32* %90, align 8, !tbaa !58
  %92 = icmp sgt i32 %89, %91
  %93 = getelementptr inbounds %struct.Field*, %struct.Field** %84, i64 -1
  br i1 %92, label %94, label %108

94:                                               ; preds = %83
  store %struct.Field* %87, %struct.Field** %93, align 8, !tbaa !15
  %95 = icmp eq %struct.Field** %82, %0
  br i1 %95, label %96, label %78, !llvm.loop !95

96:                                               ; preds = %94
  %97 = getelementptr inbounds %struct.Field*, %struct.Field** %85, i64 1
  %98 = ptrtoint %struct.Field** %97 to i64
  %99 = ptrtoint %struct.Field** %5 to i64
  %100 = sub i64 %98, %99
  %101 = icmp eq i64 %100, 0
  br i1 %101, label %247, label %102

102:                                              ; preds = %96
  %103 = ashr exact i64 %100, 3
  %104 = sub nsw i64 0, %103
  %105 = getelementptr inbounds %struct.Field*, %struct.Field** %93, i64 %104
  %106 = bitcast %struct.Field** %105 to i8*
  %107 = bitcast %struct.Field** %5 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* nonnull align 8 %106, i8* align 8 %107, i64 %100, i1 false) #21
  br label %247

108:                                              ; preds = %83
  store %struct.Field* %86, %struct.Field** %93, align 8, !tbaa !15
  %109 = icmp eq %struct.Field** %85, %5
  br i1 %109, label %247, label %110

110:                                              ; preds = %108
  %111 = getelementptr inbounds %struct.Field*, %struct.Field** %85, i64 -1
  br label %83, !llvm.loop !95

112:                                              ; preds = %53
  br i1 %8, label %113, label %145

113:                                              ; preds = %112
  %114 = sdiv i64 %3, 2
  %115 = getelementptr inbounds %struct.Field*, %struct.Field** %0, i64 %114
  %116 = ptrtoint %struct.Field** %2 to i64
  %117 = ptrtoint %struct.Field** %1 to i64
  %118 = sub i64 %116, %117
  %119 = icmp sgt i64 %118, 0
  br i1 %119, label %120, label %140

120:                                              ; preds = %113
  %121 = ashr exact i64 %118, 3
  %122 = load %struct.Field*, %struct.Field** %115, align 8, !tbaa !15
  %123 = getelementptr inbounds %struct.Field, %struct.Field* %122, i64 0, i32 1, i32 0
  %124 = load i32, i32* %123, align 8, !tbaa !58
  br label %125

125:                                              ; preds = %125, %120
  %126 = phi i64 [ %121, %120 ], [ %138, %125 ]
  %127 = phi %struct.Field** [ %1, %120 ], [ %137, %125 ]
  %128 = ashr i64 %126, 1
  %129 = getelementptr inbounds %struct.Field*, %struct.Field** %127, i64 %128
  %130 = load %struct.Field*, %struct.Field** %129, align 8, !tbaa !15
  %131 = getelementptr inbounds %struct.Field, %struct.Field* %130, i64 0, i32 1, i32 0
  %132 = load i32, i32* %131, align 8, !tbaa !58
  %133 = icmp sgt i32 %132, %124
  %134 = getelementptr inbounds %struct.Field*, %struct.Field** %129, i64 1
  %135 = xor i64 %128, -1
  %136 = add i64 %126, %135
  %137 = select i1 %133, %struct.Field** %134, %struct.Field** %127
  %138 = select i1 %133, i64 %136, i64 %128
  %139 = icmp sgt i64 %138, 0
  br i1 %139, label %125, label %140, !llvm.loop !88

140:                                              ; preds = %125, %113
  %141 = phi %struct.Field** [ %1, %113 ], [ %137, %125 ]
  %142 = ptrtoint %struct.Field** %141 to i64
  %143 = sub i64 %142, %117
  %144 = ashr exact i64 %143, 3
  br label %177

145:                                              ; preds = %112
  %146 = sdiv i64 %4, 2
  %147 = getelementptr inbounds %struct.Field*, %struct.Field** %1, i64 %146
  %148 = ptrtoint %struct.Field** %1 to i64
  %149 = ptrtoint %struct.Field** %0 to i64
  %150 = sub i64 %148, %149
  %151 = icmp sgt i64 %150, 0
  br i1 %151, label %152, label %172

152:                                              ; preds = %145
  %153 = ashr exact i64 %150, 3
  %154 = load %struct.Field*, %struct.Field** %147, align 8, !tbaa !15
  %155 = getelementptr inbounds %struct.Field, %struct.Field* %154, i64 0, i32 1, i32 0
  %156 = load i32, i32* %155, align 8, !tbaa !58
  br label %157

157:                                              ; preds = %157, %152
  %158 = phi i64 [ %153, %152 ], [ %170, %157 ]
  %159 = phi %struct.Field** [ %0, %152 ], [ %169, %157 ]
  %160 = ashr i64 %158, 1
  %161 = getelementptr inbounds %struct.Field*, %struct.Field** %159, i64 %160
  %162 = load %struct.Field*, %struct.Field** %161, align 8, !tbaa !15
  %163 = getelementptr inbounds %struct.Field, %struct.Field* %162, i64 0, i32 1, i32 0
  %164 = load i32, i32* %163, align 8, !tbaa !58
  %165 = icmp sgt i32 %156, %164
  %166 = getelementptr inbounds %struct.Field*, %struct.Field** %161, i64 1
  %167 = xor i64 %160, -1
  %168 = add i64 %158, %167
  %169 = select i1 %165, %struct.Field** %159, %struct.Field** %166
  %170 = select i1 %165, i64 %160, i64 %168
  %171 = icmp sgt i64 %170, 0
  br i1 %171, label %157, label %172, !llvm.loop !89

172:                                              ; preds = %157, %145
  %173 = phi %struct.Field** [ %0, %145 ], [ %169, %157 ]
  %174 = ptrtoint %struct.Field** %173 to i64
  %175 = sub i64 %174, %149
  %176 = ashr exact i64 %175, 3
  br label %177

177:                                              ; preds = %172, %140
  %178 = phi %struct.Field** [ %115, %140 ], [ %173, %172 ]
  %179 = phi %struct.Field** [ %141, %140 ], [ %147, %172 ]
  %180 = phi i64 [ %144, %140 ], [ %146, %172 ]
  %181 = phi i64 [ %114, %140 ], [ %176, %172 ]
  %182 = sub nsw i64 %3, %181
  %183 = icmp sle i64 %182, %180
  %184 = icmp sgt i64 %180, %6
  %185 = or i1 %184, %183
  br i1 %185, label %213, label %186

186:                                              ; preds = %177
  %187 = icmp eq i64 %180, 0
  br i1 %187, label %244, label %188

188:                                              ; preds = %186
  %189 = ptrtoint %struct.Field** %179 to i64
  %190 = ptrtoint %struct.Field** %1 to i64
  %191 = sub i64 %189, %190
  %192 = icmp eq i64 %191, 0
  br i1 %192, label %196, label %193

193:                                              ; preds = %188
  %194 = bitcast %struct.Field** %5 to i8*
  %195 = bitcast %struct.Field** %1 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %194, i8* align 8 %195, i64 %191, i1 false) #21
  br label %196

196:                                              ; preds = %193, %188
  %197 = ptrtoint %struct.Field** %178 to i64
  %198 = sub i64 %190, %197
  %199 = icmp eq i64 %198, 0
  br i1 %199, label %206, label %200

200:                                              ; preds = %196
  %201 = ashr exact i64 %198, 3
  %202 = sub nsw i64 0, %201
  %203 = getelementptr inbounds %struct.Field*, %struct.Field** %179, i64 %202
  %204 = bitcast %struct.Field** %203 to i8*
  %205 = bitcast %struct.Field** %178 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %204, i8* align 8 %205, i64 %198, i1 false) #21
  br label %206

206:                                              ; preds = %200, %196
  br i1 %192, label %210, label %207

207:                                              ; preds = %206
  %208 = bitcast %struct.Field** %178 to i8*
  %209 = bitcast %struct.Field** %5 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %208, i8* align 8 %209, i64 %191, i1 false) #21
  br label %210

210:                                              ; preds = %207, %206
  %211 = ashr exact i64 %191, 3
  %212 = getelementptr inbounds %struct.Field*, %struct.Field** %178, i64 %211
  br label %244

213:                                              ; preds = %177
  %214 = icmp sgt i64 %182, %6
  br i1 %214, label %242, label %215

215:                                              ; preds = %213
  %216 = icmp eq i64 %182, 0
  br i1 %216, label %244, label %217

217:                                              ; preds = %215
  %218 = ptrtoint %struct.Field** %1 to i64
  %219 = ptrtoint %struct.Field** %178 to i64
  %220 = sub i64 %218, %219
  %221 = icmp eq i64 %220, 0
  br i1 %221, label %225, label %222

222:                                              ; preds = %217
  %223 = bitcast %struct.Field** %5 to i8*
  %224 = bitcast %struct.Field** %178 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %223, i8* align 8 %224, i64 %220, i1 false) #21
  br label %225

225:                                              ; preds = %222, %217
  %226 = ptrtoint %struct.Field** %179 to i64
  %227 = sub i64 %226, %218
  %228 = icmp eq i64 %227, 0
  br i1 %228, label %232, label %229

229:                                              ; preds = %225
  %230 = bitcast %struct.Field** %178 to i8*
  %231 = bitcast %struct.Field** %1 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %230, i8* align 8 %231, i64 %227, i1 false) #21
  br label %232

232:                                              ; preds = %229, %225
  %233 = ashr exact i64 %220, 3
  br i1 %221, label %239, label %234

234:                                              ; preds = %232
  %235 = sub nsw i64 0, %233
  %236 = getelementptr inbounds %struct.Field*, %struct.Field** %179, i64 %235
  %237 = bitcast %struct.Field** %236 to i8*
  %238 = bitcast %struct.Field** %5 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %237, i8* align 8 %238, i64 %220, i1 false) #21
  br label %239

239:                                              ; preds = %234, %232
  %240 = sub nsw i64 0, %233
  %241 = getelementptr inbounds %struct.Field*, %struct.Field** %179, i64 %240
  br label %244

242:                                              ; preds = %213
  %243 = call %struct.Field** @_ZNSt3_V28__rotateIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS4_SaIS4_EEEEEET_SA_SA_SA_St26random_access_iterator_tag(%struct.Field** %178, %struct.Field** %1, %struct.Field** %179)
  br label %244

244:                                              ; preds = %186, %210, %215, %239, %242
  %245 = phi %struct.Field** [ %212, %210 ], [ %241, %239 ], [ %243, %242 ], [ %178, %186 ], [ %179, %215 ]
  call void @_ZSt16__merge_adaptiveIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEElS4_NS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_SG_T0_SH_T1_SH_T2_(%struct.Field** %0, %struct.Field** %178, %struct.Field** %245, i64 noundef %181, i64 noundef %180, %struct.Field** noundef %5, i64 noundef %6)
  %246 = sub nsw i64 %4, %180
  call void @_ZSt16__merge_adaptiveIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEElS4_NS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_SG_T0_SH_T1_SH_T2_(%struct.Field** %245, %struct.Field** %179, %struct.Field** %2, i64 noundef %182, i64 noundef %246, %struct.Field** noundef %5, i64 noundef %6)
  br label %247

247:                                              ; preds = %40, %108, %102, %96, %75, %69, %68, %50, %45, %19, %244
  ret void
}

; Function Attrs: uwtable
define linkonce_odr dso_local void @_ZSt22__chunk_insertion_sortIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEElNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_T1_(%struct.Field** %0, %struct.Field** %1, i64 noundef %2) local_unnamed_addr #4 comdat {
  %4 = ptrtoint %struct.Field** %1 to i64
  %5 = ptrtoint %struct.Field** %0 to i64
  %6 = sub i64 %4, %5
  %7 = ashr exact i64 %6, 3
  %8 = icmp slt i64 %7, %2
  br i1 %8, label %61, label %9

9:                                                ; preds = %3
  %10 = icmp ult i64 %2, 2
  br label %11

11:                                               ; preds = %9, %56
  %12 = phi i64 [ %5, %9 ], [ %57, %56 ]
  %13 = phi %struct.Field** [ %0, %9 ], [ %14, %56 ]
  %14 = getelementptr inbounds %struct.Field*, %struct.Field** %13, i64 %2
  br i1 %10, label %56, label %15

15:                                               ; preds = %11
  %16 = getelementptr inbounds %struct.Field*, %struct.Field** %13, i64 1
  %17 = bitcast %struct.Field** %13 to i8*
  br label %18

18:                                               ; preds = %52, %15
  %19 = phi %struct.Field** [ %16, %15 ], [ %54, %52 ]
  %20 = phi %struct.Field** [ %13, %15 ], [ %19, %52 ]
  %21 = load %struct.Field*, %struct.Field** %19, align 8, !tbaa !15
  %22 = load %struct.Field*, %struct.Field** %13, align 8, !tbaa !15
  %23 = getelementptr inbounds %struct.Field, %struct.Field* %21, i64 0, i32 1, i32 0
  %24 = load i32, i32* %23, align 8, !tbaa !58
  %25 = getelementptr inbounds %struct.Field, %struct.Field* %22, i64 0, i32 1, i32 0
  %26 = load i32, i32* %25, align 8, !tbaa !58
  %27 = icmp sgt i32 %24, %26
  br i1 %27, label %28, label %38

28:                                               ; preds = %18
  %29 = ptrtoint %struct.Field** %19 to i64
  %30 = sub i64 %29, %12
  %31 = icmp eq i64 %30, 0
  br i1 %31, label %52, label %32

32:                                               ; preds = %28
  %33 = ashr exact i64 %30, 3
  %34 = getelementptr inbounds %struct.Field*, %struct.Field** %20, i64 2
  %35 = sub nsw i64 0, %33
  %36 = getelementptr inbounds %struct.Field*, %struct.Field** %34, i64 %35
  %37 = bitcast %struct.Field** %36 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* nonnull align 8 %37, i8* nonnull align 8 %17, i64 %30, i1 false) #21
  br label %52

38:                                               ; preds = %18
  %39 = load %struct.Field*, %struct.Field** %20, align 8, !tbaa !15
  %40 = getelementptr inbounds %struct.Field, %struct.Field* %39, i64 0, i32 1, i32 0
  %41 = load i32, i32* %40, align 8, !tbaa !58
  %42 = icmp sgt i32 %24, %41
  br i1 %42, label %43, label %52

43:                                               ; preds = %38, %43
  %44 = phi %struct.Field* [ %48, %43 ], [ %39, %38 ]
  %45 = phi %struct.Field** [ %47, %43 ], [ %20, %38 ]
  %46 = phi %struct.Field** [ %45, %43 ], [ %19, %38 ]
  store %struct.Field* %44, %struct.Field** %46, align 8, !tbaa !15
  %47 = getelementptr inbounds %struct.Field*, %struct.Field** %45, i64 -1
  %48 = load %struct.Field*, %struct.Field** %47, align 8, !tbaa !15
  %49 = getelementptr inbounds %struct.Field, %struct.Field* %48, i64 0, i32 1, i32 0
  %50 = load i32, i32* %49, align 8, !tbaa !58
  %51 = icmp sgt i32 %24, %50
  br i1 %51, label %43, label %52, !llvm.loop !85

52:                                               ; preds = %43, %38, %28, %32
  %53 = phi %struct.Field** [ %13, %32 ], [ %13, %28 ], [ %19, %38 ], [ %45, %43 ]
  store %struct.Field* %21, %struct.Field** %53, align 8, !tbaa !15
  %54 = getelementptr inbounds %struct.Field*, %struct.Field** %19, i64 1
  %55 = icmp eq %struct.Field** %54, %14
  br i1 %55, label %56, label %18, !llvm.loop !86

56:                                               ; preds = %52, %11
  %57 = ptrtoint %struct.Field** %14 to i64
  %58 = sub i64 %4, %57
  %59 = ashr exact i64 %58, 3
  %60 = icmp slt i64 %59, %2
  br i1 %60, label %61, label %11, !llvm.loop !96

61:                                               ; preds = %56, %3
  %62 = phi %struct.Field** [ %0, %3 ], [ %14, %56 ]
  %63 = ptrtoint %struct.Field** %62 to i64
  %64 = icmp eq %struct.Field** %62, %1
  br i1 %64, label %108, label %65

65:                                               ; preds = %61
  %66 = getelementptr inbounds %struct.Field*, %struct.Field** %62, i64 1
  %67 = icmp eq %struct.Field** %66, %1
  br i1 %67, label %108, label %68

68:                                               ; preds = %65
  %69 = bitcast %struct.Field** %62 to i8*
  br label %70

70:                                               ; preds = %104, %68
  %71 = phi %struct.Field** [ %66, %68 ], [ %106, %104 ]
  %72 = phi %struct.Field** [ %62, %68 ], [ %71, %104 ]
  %73 = load %struct.Field*, %struct.Field** %71, align 8, !tbaa !15
  %74 = load %struct.Field*, %struct.Field** %62, align 8, !tbaa !15
  %75 = getelementptr inbounds %struct.Field, %struct.Field* %73, i64 0, i32 1, i32 0
  %76 = load i32, i32* %75, align 8, !tbaa !58
  %77 = getelementptr inbounds %struct.Field, %struct.Field* %74, i64 0, i32 1, i32 0
  %78 = load i32, i32* %77, align 8, !tbaa !58
  %79 = icmp sgt i32 %76, %78
  br i1 %79, label %80, label %90

80:                                               ; preds = %70
  %81 = ptrtoint %struct.Field** %71 to i64
  %82 = sub i64 %81, %63
  %83 = icmp eq i64 %82, 0
  br i1 %83, label %104, label %84

84:                                               ; preds = %80
  %85 = ashr exact i64 %82, 3
  %86 = getelementptr inbounds %struct.Field*, %struct.Field** %72, i64 2
  %87 = sub nsw i64 0, %85
  %88 = getelementptr inbounds %struct.Field*, %struct.Field** %86, i64 %87
  %89 = bitcast %struct.Field** %88 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* nonnull align 8 %89, i8* nonnull align 8 %69, i64 %82, i1 false) #21
  br label %104

90:                                               ; preds = %70
  %91 = load %struct.Field*, %struct.Field** %72, align 8, !tbaa !15
  %92 = getelementptr inbounds %struct.Field, %struct.Field* %91, i64 0, i32 1, i32 0
  %93 = load i32, i32* %92, align 8, !tbaa !58
  %94 = icmp sgt i32 %76, %93
  br i1 %94, label %95, label %104

95:                                               ; preds = %90, %95
  %96 = phi %struct.Field* [ %100, %95 ], [ %91, %90 ]
  %97 = phi %struct.Field** [ %99, %95 ], [ %72, %90 ]
  %98 = phi %struct.Field** [ %97, %95 ], [ %71, %90 ]
  store %struct.Field* %96, %struct.Field** %98, align 8, !tbaa !15
  %99 = getelementptr inbounds %struct.Field*, %struct.Field** %97, i64 -1
  %100 = load %struct.Field*, %struct.Field** %99, align 8, !tbaa !15
  %101 = getelementptr inbounds %struct.Field, %struct.Field* %100, i64 0, i32 1, i32 0
  %102 = load i32, i32* %101, align 8, !tbaa !58
  %103 = icmp sgt i32 %76, %102
  br i1 %103, label %95, label %104, !llvm.loop !85

104:                                              ; preds = %95, %90, %80, %84
  %105 = phi %struct.Field** [ %62, %84 ], [ %62, %80 ], [ %71, %90 ], [ %97, %95 ]
  store %struct.Field* %73, %struct.Field** %105, align 8, !tbaa !15
  %106 = getelementptr inbounds %struct.Field*, %struct.Field** %71, i64 1
  %107 = icmp eq %struct.Field** %106, %1
  br i1 %107, label %108, label %70, !llvm.loop !86

108:                                              ; preds = %104, %61, %65
  ret void
}

; Function Attrs: uwtable
define linkonce_odr dso_local void @_ZSt17__merge_sort_loopIN9__gnu_cxx17__normal_iteratorIPP5FieldSt6vectorIS3_SaIS3_EEEES4_lNS0_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS2_SD_E_EEEvT_SG_T0_T1_T2_(%struct.Field** %0, %struct.Field** %1, %struct.Field** noundef %2, i64 noundef %3) local_unnamed_addr #4 comdat {
  %5 = shl nsw i64 %3, 1
  %6 = ptrtoint %struct.Field** %1 to i64
  %7 = ptrtoint %struct.Field** %0 to i64
  %8 = sub i64 %6, %7
  %9 = ashr exact i64 %8, 3
  %10 = icmp slt i64 %9, %5
  br i1 %10, label %70, label %11

11:                                               ; preds = %4
  %12 = icmp eq i64 %3, 0
  %13 = icmp eq i64 %5, %3
  %14 = select i1 %12, i1 true, i1 %13
  br label %15

15:                                               ; preds = %11, %63
  %16 = phi %struct.Field** [ %2, %11 ], [ %65, %63 ]
  %17 = phi %struct.Field** [ %0, %11 ], [ %19, %63 ]
  %18 = getelementptr inbounds %struct.Field*, %struct.Field** %17, i64 %3
  %19 = getelementptr inbounds %struct.Field*, %struct.Field** %17, i64 %5
  br i1 %14, label %42, label %20

20:                                               ; preds = %15, %35
  %21 = phi %struct.Field** [ %38, %35 ], [ %16, %15 ]
  %22 = phi %struct.Field** [ %37, %35 ], [ %17, %15 ]
  %23 = phi %struct.Field** [ %36, %35 ], [ %18, %15 ]
  %24 = load %struct.Field*, %struct.Field** %23, align 8, !tbaa !15
  %25 = load %struct.Field*, %struct.Field** %22, align 8, !tbaa !15
  %26 = getelementptr inbounds %struct.Field, %struct.Field* %24, i64 0, i32 1, i32 0
  %27 = load i32, i32* %26, align 8, !tbaa !58
  %28 = getelementptr inbounds %struct.Field, %struct.Field* %25, i64 0, i32 1, i32 0
  %29 = load i32, i32* %28, align 8, !tbaa !58
  %30 = icmp sgt i32 %27, %29
  br i1 %30, label %31, label %33

31:                                               ; preds = %20
  store %struct.Field* %24, %struct.Field** %21, align 8, !tbaa !15
  %32 = getelementptr inbounds %struct.Field*, %struct.Field** %23, i64 1
  br label %35

33:                                               ; preds = %20
  store %struct.Field* %25, %struct.Field** %21, align 8, !tbaa !15
  %34 = getelementptr inbounds %struct.Field*, %struct.Field** %22, i64 1
  br label %35

35:                                               ; preds = %33, %31
  %36 = phi %struct.Field** [ %32, %31 ], [ %23, %33 ]
  %37 = phi %struct.Field** [ %22, %31 ], [ %34, %33 ]
  %38 = getelementptr inbounds %struct.Field*, %struct.Field** %21, i64 1
  %39 = icmp eq %struct.Field** %37, %18
  %40 = icmp eq %struct.Field** %36, %19
  %41 = select i1 %39, i1 true, i1 %40
  br i1 %41, label %42, label %20, !llvm.loop !97

42:                                               ; preds = %35, %15
  %43 = phi %struct.Field** [ %18, %15 ], [ %36, %35 ]
  %44 = phi %struct.Field** [ %17, %15 ], [ %37, %35 ]
  %45 = phi %struct.Field** [ %16, %15 ], [ %38, %35 ]
  %46 = ptrtoint %struct.Field** %18 to i64
  %47 = ptrtoint %struct.Field** %44 to i64
  %48 = sub i64 %46, %47
  %49 = icmp eq i64 %48, 0
  br i1 %49, label %53, label %50

50:                                               ; preds = %42
  %51 = bitcast %struct.Field** %45 to i8*
  %52 = bitcast %struct.Field** %44 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %51, i8* align 8 %52, i64 %48, i1 false) #21
  br label %53

53:                                               ; preds = %50, %42
  %54 = ashr exact i64 %48, 3
  %55 = getelementptr inbounds %struct.Field*, %struct.Field** %45, i64 %54
  %56 = ptrtoint %struct.Field** %19 to i64
  %57 = ptrtoint %struct.Field** %43 to i64
  %58 = sub i64 %56, %57
  %59 = icmp eq i64 %58, 0
  br i1 %59, label %63, label %60

60:                                               ; preds = %53
  %61 = bitcast %struct.Field** %55 to i8*
  %62 = bitcast %struct.Field** %43 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %61, i8* align 8 %62, i64 %58, i1 false) #21
  br label %63

63:                                               ; preds = %53, %60
  %64 = ashr exact i64 %58, 3
  %65 = getelementptr inbounds %struct.Field*, %struct.Field** %55, i64 %64
  %66 = ptrtoint %struct.Field** %19 to i64
  %67 = sub i64 %6, %66
  %68 = ashr exact i64 %67, 3
  %69 = icmp slt i64 %68, %5
  br i1 %69, label %70, label %15, !llvm.loop !98

70:                                               ; preds = %63, %4
  %71 = phi %struct.Field** [ %0, %4 ], [ %19, %63 ]
  %72 = phi %struct.Field** [ %2, %4 ], [ %65, %63 ]
  %73 = phi i64 [ %9, %4 ], [ %68, %63 ]
  %74 = ptrtoint %struct.Field** %1 to i64
  %75 = icmp sgt i64 %73, %3
  %76 = select i1 %75, i64 %3, i64 %73
  %77 = getelementptr inbounds %struct.Field*, %struct.Field** %71, i64 %76
  %78 = icmp eq i64 %76, 0
  %79 = icmp eq %struct.Field** %77, %1
  %80 = select i1 %78, i1 true, i1 %79
  br i1 %80, label %103, label %81

81:                                               ; preds = %70, %96
  %82 = phi %struct.Field** [ %99, %96 ], [ %72, %70 ]
  %83 = phi %struct.Field** [ %98, %96 ], [ %71, %70 ]
  %84 = phi %struct.Field** [ %97, %96 ], [ %77, %70 ]
  %85 = load %struct.Field*, %struct.Field** %84, align 8, !tbaa !15
  %86 = load %struct.Field*, %struct.Field** %83, align 8, !tbaa !15
  %87 = getelementptr inbounds %struct.Field, %struct.Field* %85, i64 0, i32 1, i32 0
  %88 = load i32, i32* %87, align 8, !tbaa !58
  %89 = getelementptr inbounds %struct.Field, %struct.Field* %86, i64 0, i32 1, i32 0
  %90 = load i32, i32* %89, align 8, !tbaa !58
  %91 = icmp sgt i32 %88, %90
  br i1 %91, label %92, label %94

92:                                               ; preds = %81
  store %struct.Field* %85, %struct.Field** %82, align 8, !tbaa !15
  %93 = getelementptr inbounds %struct.Field*, %struct.Field** %84, i64 1
  br label %96

94:                                               ; preds = %81
  store %struct.Field* %86, %struct.Field** %82, align 8, !tbaa !15
  %95 = getelementptr inbounds %struct.Field*, %struct.Field** %83, i64 1
  br label %96

96:                                               ; preds = %94, %92
  %97 = phi %struct.Field** [ %93, %92 ], [ %84, %94 ]
  %98 = phi %struct.Field** [ %83, %92 ], [ %95, %94 ]
  %99 = getelementptr inbounds %struct.Field*, %struct.Field** %82, i64 1
  %100 = icmp eq %struct.Field** %98, %77
  %101 = icmp eq %struct.Field** %97, %1
  %102 = select i1 %100, i1 true, i1 %101
  br i1 %102, label %103, label %81, !llvm.loop !97

103:                                              ; preds = %96, %70
  %104 = phi %struct.Field** [ %77, %70 ], [ %97, %96 ]
  %105 = phi %struct.Field** [ %71, %70 ], [ %98, %96 ]
  %106 = phi %struct.Field** [ %72, %70 ], [ %99, %96 ]
  %107 = ptrtoint %struct.Field** %77 to i64
  %108 = ptrtoint %struct.Field** %105 to i64
  %109 = sub i64 %107, %108
  %110 = icmp eq i64 %109, 0
  br i1 %110, label %114, label %111

111:                                              ; preds = %103
  %112 = bitcast %struct.Field** %106 to i8*
  %113 = bitcast %struct.Field** %105 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %112, i8* align 8 %113, i64 %109, i1 false) #21
  br label %114

114:                                              ; preds = %111, %103
  %115 = ptrtoint %struct.Field** %104 to i64
  %116 = sub i64 %74, %115
  %117 = icmp eq i64 %116, 0
  br i1 %117, label %123, label %118

118:                                              ; preds = %114
  %119 = ashr exact i64 %109, 3
  %120 = getelementptr inbounds %struct.Field*, %struct.Field** %106, i64 %119
  %121 = bitcast %struct.Field** %120 to i8*
  %122 = bitcast %struct.Field** %104 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %121, i8* align 8 %122, i64 %116, i1 false) #21
  br label %123

123:                                              ; preds = %114, %118
  ret void
}

; Function Attrs: uwtable
define linkonce_odr dso_local void @_ZSt17__merge_sort_loopIPP5FieldN9__gnu_cxx17__normal_iteratorIS2_St6vectorIS1_SaIS1_EEEElNS3_5__ops15_Iter_comp_iterIZN6Layout5placeEvEUlPKS0_SD_E_EEEvT_SG_T0_T1_T2_(%struct.Field** noundef %0, %struct.Field** noundef %1, %struct.Field** %2, i64 noundef %3) local_unnamed_addr #4 comdat {
  %5 = shl nsw i64 %3, 1
  %6 = ptrtoint %struct.Field** %1 to i64
  %7 = ptrtoint %struct.Field** %0 to i64
  %8 = sub i64 %6, %7
  %9 = ashr exact i64 %8, 3
  %10 = icmp slt i64 %9, %5
  br i1 %10, label %70, label %11

11:                                               ; preds = %4
  %12 = icmp ne i64 %3, 0
  %13 = icmp ne i64 %5, %3
  %14 = and i1 %12, %13
  br label %15

15:                                               ; preds = %11, %63
  %16 = phi %struct.Field** [ %2, %11 ], [ %65, %63 ]
  %17 = phi %struct.Field** [ %0, %11 ], [ %19, %63 ]
  %18 = getelementptr inbounds %struct.Field*, %struct.Field** %17, i64 %3
  %19 = getelementptr inbounds %struct.Field*, %struct.Field** %17, i64 %5
  br i1 %14, label %20, label %42

20:                                               ; preds = %15, %35
  %21 = phi %struct.Field** [ %37, %35 ], [ %17, %15 ]
  %22 = phi %struct.Field** [ %36, %35 ], [ %18, %15 ]
  %23 = phi %struct.Field** [ %38, %35 ], [ %16, %15 ]
  %24 = load %struct.Field*, %struct.Field** %22, align 8, !tbaa !15
  %25 = load %struct.Field*, %struct.Field** %21, align 8, !tbaa !15
  %26 = getelementptr inbounds %struct.Field, %struct.Field* %24, i64 0, i32 1, i32 0
  %27 = load i32, i32* %26, align 8, !tbaa !58
  %28 = getelementptr inbounds %struct.Field, %struct.Field* %25, i64 0, i32 1, i32 0
  %29 = load i32, i32* %28, align 8, !tbaa !58
  %30 = icmp sgt i32 %27, %29
  br i1 %30, label %31, label %33

31:                                               ; preds = %20
  store %struct.Field* %24, %struct.Field** %23, align 8, !tbaa !15
  %32 = getelementptr inbounds %struct.Field*, %struct.Field** %22, i64 1
  br label %35

33:                                               ; preds = %20
  store %struct.Field* %25, %struct.Field** %23, align 8, !tbaa !15
  %34 = getelementptr inbounds %struct.Field*, %struct.Field** %21, i64 1
  br label %35

35:                                               ; preds = %33, %31
  %36 = phi %struct.Field** [ %32, %31 ], [ %22, %33 ]
  %37 = phi %struct.Field** [ %21, %31 ], [ %34, %33 ]
  %38 = getelementptr inbounds %struct.Field*, %struct.Field** %23, i64 1
  %39 = icmp ne %struct.Field** %37, %18
  %40 = icmp ne %struct.Field** %36, %19
  %41 = select i1 %39, i1 %40, i1 false
  br i1 %41, label %20, label %42, !llvm.loop !99

42:                                               ; preds = %35, %15
  %43 = phi %struct.Field** [ %16, %15 ], [ %38, %35 ]
  %44 = phi %struct.Field** [ %18, %15 ], [ %36, %35 ]
  %45 = phi %struct.Field** [ %17, %15 ], [ %37, %35 ]
  %46 = ptrtoint %struct.Field** %18 to i64
  %47 = ptrtoint %struct.Field** %45 to i64
  %48 = sub i64 %46, %47
  %49 = icmp eq i64 %48, 0
  br i1 %49, label %53, label %50

50:                                               ; preds = %42
  %51 = bitcast %struct.Field** %43 to i8*
  %52 = bitcast %struct.Field** %45 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %51, i8* align 8 %52, i64 %48, i1 false) #21
  br label %53

53:                                               ; preds = %50, %42
  %54 = ashr exact i64 %48, 3
  %55 = getelementptr inbounds %struct.Field*, %struct.Field** %43, i64 %54
  %56 = ptrtoint %struct.Field** %19 to i64
  %57 = ptrtoint %struct.Field** %44 to i64
  %58 = sub i64 %56, %57
  %59 = icmp eq i64 %58, 0
  br i1 %59, label %63, label %60

60:                                               ; preds = %53
  %61 = bitcast %struct.Field** %55 to i8*
  %62 = bitcast %struct.Field** %44 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %61, i8* align 8 %62, i64 %58, i1 false) #21
  br label %63

63:                                               ; preds = %53, %60
  %64 = ashr exact i64 %58, 3
  %65 = getelementptr inbounds %struct.Field*, %struct.Field** %55, i64 %64
  %66 = ptrtoint %struct.Field** %19 to i64
  %67 = sub i64 %6, %66
  %68 = ashr exact i64 %67, 3
  %69 = icmp slt i64 %68, %5
  br i1 %69, label %70, label %15, !llvm.loop !100

70:                                               ; preds = %63, %4
  %71 = phi %struct.Field** [ %0, %4 ], [ %19, %63 ]
  %72 = phi %struct.Field** [ %2, %4 ], [ %65, %63 ]
  %73 = phi i64 [ %9, %4 ], [ %68, %63 ]
  %74 = ptrtoint %struct.Field** %1 to i64
  %75 = icmp sgt i64 %73, %3
  %76 = select i1 %75, i64 %3, i64 %73
  %77 = getelementptr inbounds %struct.Field*, %struct.Field** %71, i64 %76
  %78 = icmp ne i64 %76, 0
  %79 = icmp ne %struct.Field** %77, %1
  %80 = and i1 %78, %79
  br i1 %80, label %81, label %103

81:                                               ; preds = %70, %96
  %82 = phi %struct.Field** [ %98, %96 ], [ %71, %70 ]
  %83 = phi %struct.Field** [ %97, %96 ], [ %77, %70 ]
  %84 = phi %struct.Field** [ %99, %96 ], [ %72, %70 ]
  %85 = load %struct.Field*, %struct.Field** %83, align 8, !tbaa !15
  %86 = load %struct.Field*, %struct.Field** %82, align 8, !tbaa !15
  %87 = getelementptr inbounds %struct.Field, %struct.Field* %85, i64 0, i32 1, i32 0
  %88 = load i32, i32* %87, align 8, !tbaa !58
  %89 = getelementptr inbounds %struct.Field, %struct.Field* %86, i64 0, i32 1, i32 0
  %90 = load i32, i32* %89, align 8, !tbaa !58
  %91 = icmp sgt i32 %88, %90
  br i1 %91, label %92, label %94

92:                                               ; preds = %81
  store %struct.Field* %85, %struct.Field** %84, align 8, !tbaa !15
  %93 = getelementptr inbounds %struct.Field*, %struct.Field** %83, i64 1
  br label %96

94:                                               ; preds = %81
  store %struct.Field* %86, %struct.Field** %84, align 8, !tbaa !15
  %95 = getelementptr inbounds %struct.Field*, %struct.Field** %82, i64 1
  br label %96

96:                                               ; preds = %94, %92
  %97 = phi %struct.Field** [ %93, %92 ], [ %83, %94 ]
  %98 = phi %struct.Field** [ %82, %92 ], [ %95, %94 ]
  %99 = getelementptr inbounds %struct.Field*, %struct.Field** %84, i64 1
  %100 = icmp ne %struct.Field** %98, %77
  %101 = icmp ne %struct.Field** %97, %1
  %102 = select i1 %100, i1 %101, i1 false
  br i1 %102, label %81, label %103, !llvm.loop !99

103:                                              ; preds = %96, %70
  %104 = phi %struct.Field** [ %72, %70 ], [ %99, %96 ]
  %105 = phi %struct.Field** [ %77, %70 ], [ %97, %96 ]
  %106 = phi %struct.Field** [ %71, %70 ], [ %98, %96 ]
  %107 = ptrtoint %struct.Field** %77 to i64
  %108 = ptrtoint %struct.Field** %106 to i64
  %109 = sub i64 %107, %108
  %110 = icmp eq i64 %109, 0
  br i1 %110, label %114, label %111

111:                                              ; preds = %103
  %112 = bitcast %struct.Field** %104 to i8*
  %113 = bitcast %struct.Field** %106 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %112, i8* align 8 %113, i64 %109, i1 false) #21
  br label %114

114:                                              ; preds = %111, %103
  %115 = ptrtoint %struct.Field** %105 to i64
  %116 = sub i64 %74, %115
  %117 = icmp eq i64 %116, 0
  br i1 %117, label %123, label %118

118:                                              ; preds = %114
  %119 = ashr exact i64 %109, 3
  %120 = getelementptr inbounds %struct.Field*, %struct.Field** %104, i64 %119
  %121 = bitcast %struct.Field** %120 to i8*
  %122 = bitcast %struct.Field** %105 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 8 %121, i8* align 8 %122, i64 %116, i1 false) #21
  br label %123

123:                                              ; preds = %114, %118
  ret void
}

; Function Attrs: uwtable
define linkonce_odr dso_local void @_ZNSt6vectorIiSaIiEE17_M_realloc_insertIJiEEEvN9__gnu_cxx17__normal_iteratorIPiS1_EEDpOT_(%"class.std::vector.3"* noundef nonnull align 8 dereferenceable(24) %0, i32* %1, i32* noundef nonnull align 4 dereferenceable(4) %2) local_unnamed_addr #4 comdat align 2 {
  %4 = getelementptr inbounds %"class.std::vector.3", %"class.std::vector.3"* %0, i64 0, i32 0, i32 0, i32 0, i32 1
  %5 = load i32*, i32** %4, align 8, !tbaa !18
  %6 = getelementptr inbounds %"class.std::vector.3", %"class.std::vector.3"* %0, i64 0, i32 0, i32 0, i32 0, i32 0
  %7 = load i32*, i32** %6, align 8, !tbaa !20
  %8 = ptrtoint i32* %5 to i64
  %9 = ptrtoint i32* %7 to i64
  %10 = sub i64 %8, %9
  %11 = ashr exact i64 %10, 2
  %12 = icmp eq i64 %10, 9223372036854775804
  br i1 %12, label %13, label %14

13:                                               ; preds = %3
  call void @_ZSt20__throw_length_errorPKc(i8* noundef getelementptr inbounds ([26 x i8], [26 x i8]* @.str.13, i64 0, i64 0)) #25
  unreachable

14:                                               ; preds = %3
  %15 = icmp eq i64 %10, 0
  %16 = select i1 %15, i64 1, i64 %11
  %17 = add nsw i64 %16, %11
  %18 = icmp ult i64 %17, %11
  %19 = icmp ugt i64 %17, 2305843009213693951
  %20 = or i1 %18, %19
  %21 = select i1 %20, i64 2305843009213693951, i64 %17
  %22 = ptrtoint i32* %1 to i64
  %23 = sub i64 %22, %9
  %24 = ashr exact i64 %23, 2
  %25 = icmp eq i64 %21, 0
  br i1 %25, label %36, label %26

26:                                               ; preds = %14
  %27 = icmp ugt i64 %21, 2305843009213693951
  br i1 %27, label %28, label %32, !prof !53

28:                                               ; preds = %26
  %29 = icmp ugt i64 %21, 4611686018427387903
  br i1 %29, label %30, label %31

30:                                               ; preds = %28
  call void @_ZSt28__throw_bad_array_new_lengthv() #25
  unreachable

31:                                               ; preds = %28
  call void @_ZSt17__throw_bad_allocv() #25
  unreachable

32:                                               ; preds = %26
  %33 = shl i64 %21, 2
  %34 = call noalias noundef nonnull i8* @_Znwm(i64 noundef %33) #22
  %35 = bitcast i8* %34 to i32*
  br label %36

36:                                               ; preds = %14, %32
  %37 = phi i32* [ %35, %32 ], [ null, %14 ]
  %38 = getelementptr inbounds i32, i32* %37, i64 %24
  %39 = load i32, i32* %2, align 4, !tbaa !21
  store i32 %39, i32* %38, align 4, !tbaa !21
  %40 = icmp sgt i64 %23, 0
  br i1 %40, label %41, label %44

41:                                               ; preds = %36
  %42 = bitcast i32* %37 to i8*
  %43 = bitcast i32* %7 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* align 4 %42, i8* align 4 %43, i64 %23, i1 false) #21
  br label %44

44:                                               ; preds = %36, %41
  %45 = getelementptr inbounds i32, i32* %38, i64 1
  %46 = sub i64 %8, %22
  %47 = icmp sgt i64 %46, 0
  br i1 %47, label %48, label %51

48:                                               ; preds = %44
  %49 = bitcast i32* %45 to i8*
  %50 = bitcast i32* %1 to i8*
  call void @llvm.memmove.p0i8.p0i8.i64(i8* nonnull align 4 %49, i8* align 4 %50, i64 %46, i1 false) #21
  br label %51

51:                                               ; preds = %44, %48
  %52 = icmp eq i32* %7, null
  br i1 %52, label %55, label %53

53:                                               ; preds = %51
  %54 = bitcast i32* %7 to i8*
  call void @_ZdlPv(i8* noundef %54) #23
  br label %55

55:                                               ; preds = %51, %53
  %56 = getelementptr inbounds %"class.std::vector.3", %"class.std::vector.3"* %0, i64 0, i32 0, i32 0, i32 0, i32 2
  %57 = ashr exact i64 %46, 2
  %58 = getelementptr inbounds i32, i32* %45, i64 %57
  store i32* %37, i32** %6, align 8, !tbaa !20
  store i32* %58, i32** %4, align 8, !tbaa !18
  %59 = getelementptr inbounds i32, i32* %37, i64 %21
  store i32* %59, i32** %56, align 8, !tbaa !70
  ret void
}

; Function Attrs: mustprogress nofree nounwind willreturn
declare double @ldexp(double noundef, i32 noundef signext) local_unnamed_addr #16

; Function Attrs: mustprogress nofree nosync nounwind readnone speculatable willreturn
declare double @llvm.fmuladd.f64(double, double, double) #5

; Function Attrs: nounwind
declare i64 @llround(double noundef) local_unnamed_addr #13

; Function Attrs: argmemonly nofree nounwind willreturn writeonly
declare void @llvm.memset.p0i8.i64(i8* nocapture writeonly, i8, i64, i1 immarg) #19

; Function Attrs: inaccessiblememonly nofree nosync nounwind willreturn
declare void @llvm.experimental.noalias.scope.decl(metadata) #20

attributes #0 = { norecurse uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { argmemonly mustprogress nofree nosync nounwind willreturn }
attributes #2 = { nofree nosync nounwind readnone }
attributes #3 = { nofree nounwind "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { mustprogress nofree nosync nounwind readnone speculatable willreturn }
attributes #6 = { inlinehint nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #9 = { noreturn "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #10 = { nobuiltin allocsize(0) "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #11 = { argmemonly mustprogress nofree nounwind willreturn }
attributes #12 = { nobuiltin nounwind "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #13 = { nounwind "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #14 = { argmemonly mustprogress nofree nounwind readonly willreturn "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #15 = { mustprogress uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #16 = { mustprogress nofree nounwind willreturn "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #17 = { mustprogress nofree nosync nounwind readnone willreturn "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #18 = { nobuiltin nounwind allocsize(0) "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #19 = { argmemonly nofree nounwind willreturn writeonly }
attributes #20 = { inaccessiblememonly nofree nosync nounwind willreturn }
attributes #21 = { nounwind }
attributes #22 = { builtin allocsize(0) }
attributes #23 = { builtin nounwind }
attributes #24 = { cold }
attributes #25 = { noreturn }
attributes #26 = { nounwind readnone willreturn }
attributes #27 = { nounwind allocsize(0) }

!llvm.linker.options = !{}
!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 1}
!4 = !{!"Debian clang version 14.0.6"}
!5 = !{!6, !7, i64 0}
!6 = !{!"_ZTSNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE12_Alloc_hiderE", !7, i64 0}
!7 = !{!"any pointer", !8, i64 0}
!8 = !{!"omnipotent char", !9, i64 0}
!9 = !{!"Simple C++ TBAA"}
!10 = !{!11, !7, i64 0}
!11 = !{!"_ZTSNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE", !6, i64 0, !12, i64 8, !8, i64 16}
!12 = !{!"long", !8, i64 0}
!13 = !{!8, !8, i64 0}
!14 = !{!11, !12, i64 8}
!15 = !{!7, !7, i64 0}
!16 = !{!17, !17, i64 0}
!17 = !{!"vtable pointer", !9, i64 0}
!18 = !{!19, !7, i64 8}
!19 = !{!"_ZTSNSt12_Vector_baseIiSaIiEE17_Vector_impl_dataE", !7, i64 0, !7, i64 8, !7, i64 16}
!20 = !{!19, !7, i64 0}
!21 = !{!22, !22, i64 0}
!22 = !{!"int", !8, i64 0}
!23 = distinct !{!23, !24}
!24 = !{!"llvm.loop.unroll.disable"}
!25 = !{!12, !12, i64 0}
!26 = !{!27, !7, i64 0}
!27 = !{!"_ZTSNSt12_Vector_baseI5FieldSaIS0_EE17_Vector_impl_dataE", !7, i64 0, !7, i64 8, !7, i64 16}
!28 = !{!27, !7, i64 8}
!29 = distinct !{!29, !30, !24}
!30 = !{!"llvm.loop.mustprogress"}
!31 = !{!32, !22, i64 48}
!32 = !{!"_ZTS5Field", !11, i64 0, !33, i64 32, !22, i64 48, !22, i64 52}
!33 = !{!"_ZTS9QuantType", !22, i64 0, !34, i64 4, !35, i64 8}
!34 = !{!"bool", !8, i64 0}
!35 = !{!"double", !8, i64 0}
!36 = !{!32, !22, i64 52}
!37 = distinct !{!37, !24}
!38 = !{!33, !34, i64 4}
!39 = !{i8 0, i8 2}
!40 = !{!32, !35, i64 40}
!41 = !{!33, !35, i64 8}
!42 = distinct !{!42, !30, !24}
!43 = !{!44, !46, i64 32}
!44 = !{!"_ZTSSt8ios_base", !12, i64 8, !12, i64 16, !45, i64 24, !46, i64 28, !46, i64 32, !7, i64 40, !47, i64 48, !8, i64 64, !22, i64 192, !7, i64 200, !48, i64 208}
!45 = !{!"_ZTSSt13_Ios_Fmtflags", !8, i64 0}
!46 = !{!"_ZTSSt12_Ios_Iostate", !8, i64 0}
!47 = !{!"_ZTSNSt8ios_base6_WordsE", !7, i64 0, !12, i64 8}
!48 = !{!"_ZTSSt6locale", !7, i64 0}
!49 = !{!50}
!50 = distinct !{!50, !51, !"_ZL11parse_fieldRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE: argument 0"}
!51 = distinct !{!51, !"_ZL11parse_fieldRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE"}
!52 = !{!33, !22, i64 0}
!53 = !{!"branch_weights", i32 1, i32 2000}
!54 = !{!32, !34, i64 36}
!55 = !{!56, !50}
!56 = distinct !{!56, !57, !"_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE6substrEmm: argument 0"}
!57 = distinct !{!57, !"_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE6substrEmm"}
!58 = !{!32, !22, i64 32}
!59 = !{!27, !7, i64 16}
!60 = distinct !{!60, !30, !24}
!61 = !{!62, !12, i64 8}
!62 = !{!"_ZTSSi", !12, i64 8}
!63 = distinct !{!63, !30, !24}
!64 = !{!65, !7, i64 8}
!65 = !{!"_ZTSNSt12_Vector_baseIP5FieldSaIS1_EE17_Vector_impl_dataE", !7, i64 0, !7, i64 8, !7, i64 16}
!66 = !{!65, !7, i64 16}
!67 = distinct !{!67, !24}
!68 = !{!65, !7, i64 0}
!69 = distinct !{!69, !30, !24}
!70 = !{!19, !7, i64 16}
!71 = distinct !{!71, !24}
!72 = !{!73}
!73 = distinct !{!73, !74, !"_ZSt19__relocate_object_aI5FieldS0_SaIS0_EEvPT_PT0_RT1_: argument 0"}
!74 = distinct !{!74, !"_ZSt19__relocate_object_aI5FieldS0_SaIS0_EEvPT_PT0_RT1_"}
!75 = !{!76}
!76 = distinct !{!76, !74, !"_ZSt19__relocate_object_aI5FieldS0_SaIS0_EEvPT_PT0_RT1_: argument 1"}
!77 = !{!73, !76}
!78 = distinct !{!78, !30, !24}
!79 = !{!80}
!80 = distinct !{!80, !81, !"_ZSt19__relocate_object_aI5FieldS0_SaIS0_EEvPT_PT0_RT1_: argument 0"}
!81 = distinct !{!81, !"_ZSt19__relocate_object_aI5FieldS0_SaIS0_EEvPT_PT0_RT1_"}
!82 = !{!83}
!83 = distinct !{!83, !81, !"_ZSt19__relocate_object_aI5FieldS0_SaIS0_EEvPT_PT0_RT1_: argument 1"}
!84 = !{!80, !83}
!85 = distinct !{!85, !30, !24}
!86 = distinct !{!86, !30, !24}
!87 = distinct !{!87, !30, !24}
!88 = distinct !{!88, !30, !24}
!89 = distinct !{!89, !30, !24}
!90 = distinct !{!90, !30, !24}
!91 = distinct !{!91, !30, !24}
!92 = distinct !{!92, !30, !24}
!93 = distinct !{!93, !30, !24}
!94 = distinct !{!94, !30, !24}
!95 = distinct !{!95, !30, !24}
!96 = distinct !{!96, !30, !24}
!97 = distinct !{!97, !30, !24}
!98 = distinct !{!98, !30, !24}
!99 = distinct !{!99, !30, !24}
!100 = distinct !{!100, !30, !24}
