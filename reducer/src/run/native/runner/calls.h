// System calls that are newer than some distributions' headers; they share one number everywhere.
#pragma once

#define CALL_FCHMODAT2 452
#define CALL_SETXATTRAT 463
#define CALL_REMOVEXATTRAT 466
#define CALL_FILE_SETATTR 469
