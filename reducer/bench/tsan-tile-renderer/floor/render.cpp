#include <thread>
struct Progress{int n;void finish(){n++;}int percent(){return n;}}p;
int main(){std::thread t([]{p.finish();});p.percent();t.join();}
