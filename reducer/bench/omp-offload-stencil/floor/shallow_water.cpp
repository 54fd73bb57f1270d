void f(int(&p)[1]){auto[a]=p;
#pragma omp target
a;}
