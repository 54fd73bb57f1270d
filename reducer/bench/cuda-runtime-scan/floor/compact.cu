__global__ void f(){__sync_synchronize();}
