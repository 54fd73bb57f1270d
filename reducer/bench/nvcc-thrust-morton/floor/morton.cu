__global__ void f(){asm("%1"::"r"(0));}
