#include <stdlib.h>
int*p;void add_vertex(){free(p);}int split_edge(){return*p;}
int main(){p=malloc(4);add_vertex();split_edge();}
