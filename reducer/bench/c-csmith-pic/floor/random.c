static volatile unsigned short g[2];int f(){return g[1];}
