int f(int n){struct{int a[n];}g(){return g();}return*(n?g():g()).a;}
