typedef _Bool B __attribute__((ext_vector_type(8)));B f(__builtin_va_list a){return __builtin_va_arg(a,B);}
