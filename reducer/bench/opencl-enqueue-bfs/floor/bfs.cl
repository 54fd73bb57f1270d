void f(queue_t q,ndrange_t r){void(^b)()=^{};enqueue_kernel(q,0,r,(b));}
