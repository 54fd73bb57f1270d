int printf(const char*,...);
int strcmp(const char*,const char*);
float fabsf(float);
double fabs(double);
