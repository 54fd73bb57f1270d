/*
 * This is a RANDOMLY GENERATED PROGRAM.
 *
 * Generator: csmith 2.3.0
 * Git version: 30dccd7
 * Options:   --seed 4 --no-argc --max-funcs 6
 * Seed:      4
 */

#include "csmith.h"


static long __undefined;

/* --- Struct/Union Declarations --- */
#pragma pack(push)
#pragma pack(1)
struct S1 {
   int32_t  f0;
   signed f1 : 12;
   signed f2 : 7;
   unsigned f3 : 12;
};
#pragma pack(pop)

#pragma pack(push)
#pragma pack(1)
struct S2 {
   signed f0 : 20;
   signed f1 : 19;
   const volatile unsigned f2 : 18;
   signed f3 : 7;
};
#pragma pack(pop)

struct S0 {
   volatile uint32_t  f0;
   volatile int8_t  f1;
   unsigned f2 : 8;
   const uint32_t  f3;
   const int8_t  f4;
   uint64_t  f5;
   const signed f6 : 21;
   volatile uint32_t  f7;
   const int16_t  f8;
};

struct S3 {
   struct S0  f0;
   uint8_t  f1;
   uint16_t  f2;
   const volatile int32_t  f3;
};

/* --- GLOBAL VARIABLES --- */
static volatile int16_t g_2 = 0x831EL;/* VOLATILE GLOBAL g_2 */
static struct S2 g_3 = {140,560,423,-5};/* VOLATILE GLOBAL g_3 */
static int32_t g_26 = 1L;
static int32_t g_28 = (-5L);
static uint64_t g_40 = 18446744073709551615UL;
static uint16_t g_43 = 1UL;
static uint16_t g_47 = 0xF10DL;
static int32_t * volatile g_48 = (void*)0;/* VOLATILE GLOBAL g_48 */
static int32_t * volatile g_49[4][9][7] = {{{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,(void*)0,&g_28,&g_28,&g_28,(void*)0},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,(void*)0,&g_28,&g_28,&g_28,(void*)0},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28}},{{&g_28,&g_28,(void*)0,&g_28,&g_28,&g_28,(void*)0},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,(void*)0,&g_28,&g_28,&g_28,(void*)0},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,(void*)0,&g_28,&g_28,&g_28,(void*)0}},{{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,(void*)0,&g_28,&g_28,&g_28,(void*)0},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,(void*)0,&g_28,&g_28,&g_28,(void*)0},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28}},{{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,(void*)0,&g_28,&g_28,&g_28,(void*)0},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,(void*)0,&g_28,&g_28,&g_28,(void*)0},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28}}};
static int32_t * volatile g_50 = &g_28;/* VOLATILE GLOBAL g_50 */
static uint64_t *g_87 = (void*)0;
static uint64_t **g_86 = &g_87;
static int32_t g_89[6] = {0x7DA69EDFL,0x7DA69EDFL,0x7DA69EDFL,0x7DA69EDFL,0x7DA69EDFL,0x7DA69EDFL};
static int32_t *g_105 = (void*)0;
static struct S3 g_119 = {{4294967289UL,1L,9,0x8B8ACE59L,-7L,0xD9C85C1886F3FE56LL,465,18446744073709551615UL,0x3011L},1UL,0xAB1CL,4L};/* VOLATILE GLOBAL g_119 */
static volatile int64_t g_129[5] = {0x5E52BB355BA672A2LL,0x5E52BB355BA672A2LL,0x5E52BB355BA672A2LL,0x5E52BB355BA672A2LL,0x5E52BB355BA672A2LL};
static int32_t **g_132 = (void*)0;
static struct S3 g_152[8] = {{{0xDAB8F45AL,8L,10,18446744073709551608UL,0L,0UL,10,0UL,0L},5UL,0xA68AL,0xC423DE85L},{{5UL,0xFBL,4,1UL,8L,3UL,924,0x6489111BL,0xB91DL},0xDAL,65528UL,0x584E04F8L},{{5UL,0xFBL,4,1UL,8L,3UL,924,0x6489111BL,0xB91DL},0xDAL,65528UL,0x584E04F8L},{{0xDAB8F45AL,8L,10,18446744073709551608UL,0L,0UL,10,0UL,0L},5UL,0xA68AL,0xC423DE85L},{{5UL,0xFBL,4,1UL,8L,3UL,924,0x6489111BL,0xB91DL},0xDAL,65528UL,0x584E04F8L},{{5UL,0xFBL,4,1UL,8L,3UL,924,0x6489111BL,0xB91DL},0xDAL,65528UL,0x584E04F8L},{{0xDAB8F45AL,8L,10,18446744073709551608UL,0L,0UL,10,0UL,0L},5UL,0xA68AL,0xC423DE85L},{{5UL,0xFBL,4,1UL,8L,3UL,924,0x6489111BL,0xB91DL},0xDAL,65528UL,0x584E04F8L}};
static uint8_t g_160 = 255UL;
static struct S3 g_168[10][8] = {{{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL}},{{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL}},{{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL}},{{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL}},{{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL}},{{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL}},{{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL}},{{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL}},{{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL}},{{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL},{{0x8B33238AL,0L,7,0x3D5683CAL,1L,0x9C43DC7393B26D63LL,1361,0x7920057BL,0L},249UL,65530UL,0xD3D3366FL},{{0x34C5E8B8L,0x25L,14,2UL,-1L,0xB1AC3CE05E50A6E4LL,1413,18446744073709551608UL,0xC00FL},0xBCL,0UL,0x01E5B4BAL}}};
static struct S2 g_189 = {-558,434,66,9};/* VOLATILE GLOBAL g_189 */
static struct S1 g_193[1][8] = {{{0x7EC5688EL,5,3,31},{0x7EC5688EL,5,3,31},{0x7EC5688EL,5,3,31},{0x7EC5688EL,5,3,31},{0x7EC5688EL,5,3,31},{0x7EC5688EL,5,3,31},{0x7EC5688EL,5,3,31},{0x7EC5688EL,5,3,31}}};
static volatile int32_t * volatile * volatile g_211 = (void*)0;/* VOLATILE GLOBAL g_211 */
static volatile int32_t * volatile * volatile * volatile g_210 = &g_211;/* VOLATILE GLOBAL g_210 */
static uint32_t g_240 = 0xD46D9FFBL;
static struct S2 g_248 = {942,-690,47,-1};/* VOLATILE GLOBAL g_248 */
static struct S2 *g_247 = &g_248;
static volatile struct S3 g_254[10] = {{{0x3981C0F8L,0L,0,0xCB1AA11DL,0x3BL,0xFEF89A33DC61EB57LL,-35,18446744073709551611UL,0x3CEDL},3UL,65535UL,0L},{{0x3981C0F8L,0L,0,0xCB1AA11DL,0x3BL,0xFEF89A33DC61EB57LL,-35,18446744073709551611UL,0x3CEDL},3UL,65535UL,0L},{{9UL,0x39L,5,18446744073709551609UL,0xE5L,0x6526118C7AA07E23LL,-1189,0xC6081798L,0xA66BL},0x07L,65535UL,3L},{{4294967293UL,0x92L,8,18446744073709551607UL,0x55L,0UL,-253,0x6978B228L,0xED76L},1UL,0x8622L,0x22A3EE8AL},{{9UL,0x39L,5,18446744073709551609UL,0xE5L,0x6526118C7AA07E23LL,-1189,0xC6081798L,0xA66BL},0x07L,65535UL,3L},{{0x3981C0F8L,0L,0,0xCB1AA11DL,0x3BL,0xFEF89A33DC61EB57LL,-35,18446744073709551611UL,0x3CEDL},3UL,65535UL,0L},{{0x3981C0F8L,0L,0,0xCB1AA11DL,0x3BL,0xFEF89A33DC61EB57LL,-35,18446744073709551611UL,0x3CEDL},3UL,65535UL,0L},{{9UL,0x39L,5,18446744073709551609UL,0xE5L,0x6526118C7AA07E23LL,-1189,0xC6081798L,0xA66BL},0x07L,65535UL,3L},{{4294967293UL,0x92L,8,18446744073709551607UL,0x55L,0UL,-253,0x6978B228L,0xED76L},1UL,0x8622L,0x22A3EE8AL},{{9UL,0x39L,5,18446744073709551609UL,0xE5L,0x6526118C7AA07E23LL,-1189,0xC6081798L,0xA66BL},0x07L,65535UL,3L}};
static int32_t g_349 = 0x4600EC42L;
static volatile int64_t g_350[6] = {(-8L),(-8L),(-8L),(-8L),(-8L),(-8L)};
static const int32_t *g_359 = &g_89[4];
static const int32_t ** volatile g_358 = &g_359;/* VOLATILE GLOBAL g_358 */
static struct S3 g_380 = {{0x10628BC0L,-8L,6,0x80C23419L,0x91L,0x6502B04E7DF0C69CLL,870,4UL,0L},0x08L,0UL,0xF88593EFL};/* VOLATILE GLOBAL g_380 */
static uint64_t g_414 = 3UL;


/* --- FORWARD DECLARATIONS --- */
static struct S2  func_1(void);
static struct S1  func_4(const int32_t  p_5, struct S1  p_6, int8_t  p_7, uint8_t  p_8, int32_t  p_9);
static uint16_t  func_12(int8_t  p_13, uint32_t  p_14, uint8_t  p_15, uint32_t  p_16);
static int16_t  func_20(uint32_t  p_21, uint32_t  p_22, int32_t  p_23, uint8_t  p_24);
static int16_t  func_30(const int8_t  p_31);
static int32_t * func_61(uint8_t  p_62, int32_t  p_63);


/* --- FUNCTIONS --- */
/* ------------------------------------------ */
/* 
 * reads : g_2 g_3 g_26 g_43 g_47 g_50 g_28 g_89 g_119 g_129 g_152 g_40 g_160 g_168 g_210 g_189.f0 g_105 g_254 g_87 g_193.f3 g_193.f2 g_193.f1 g_189.f2 g_248.f1 g_189.f1 g_247 g_248 g_193 g_358 g_380
 * writes: g_26 g_3.f0 g_40 g_43 g_47 g_28 g_86 g_105 g_132 g_119.f1 g_152.f0.f5 g_49 g_119.f2 g_168.f2 g_87 g_193 g_240 g_247 g_119.f0.f2 g_89 g_248.f1 g_189.f1 g_359 g_380.f2 g_414 g_3.f1
 */
static struct S2  func_1(void)
{ /* block id: 0 */
    uint32_t l_29 = 0xBC906383L;
    struct S1 l_377 = {0L,24,-2,23};
    uint16_t *l_416[1];
    uint16_t **l_417 = &l_416[0];
    uint16_t *l_419 = &g_43;
    uint16_t **l_418 = &l_419;
    uint64_t *l_420 = &g_40;
    int32_t *l_421[9];
    uint32_t l_422 = 3UL;
    uint8_t l_423 = 1UL;
    int i;
    for (i = 0; i < 1; i++)
        l_416[i] = &g_380.f2;
    for (i = 0; i < 9; i++)
        l_421[i] = (void*)0;
    if (g_2)
    { /* block id: 1 */
        return g_3;
    }
    else
    { /* block id: 3 */
        uint16_t l_19[1][8][3] = {{{1UL,65533UL,1UL},{1UL,65533UL,1UL},{1UL,65533UL,1UL},{1UL,65533UL,1UL},{1UL,65533UL,1UL},{1UL,65533UL,1UL},{1UL,65533UL,1UL},{1UL,65533UL,1UL}}};
        int32_t *l_25 = &g_26;
        int32_t *l_27[9][2][3] = {{{&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28}},{{&g_28,(void*)0,&g_28},{&g_28,(void*)0,&g_28}},{{&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28}},{{&g_28,&g_28,&g_28},{&g_28,(void*)0,&g_28}},{{&g_28,(void*)0,&g_28},{&g_28,&g_28,(void*)0}},{{&g_28,&g_28,&g_28},{&g_28,&g_28,&g_28}},{{&g_28,&g_28,(void*)0},{&g_28,&g_28,&g_28}},{{&g_28,&g_28,(void*)0},{&g_28,&g_28,&g_28}},{{&g_28,&g_28,&g_28},{&g_28,&g_28,(void*)0}}};
        uint16_t l_163 = 0xF964L;
        uint64_t l_164 = 0xD79FE80386AEEF4BLL;
        struct S1 *l_407 = &g_193[0][3];
        int i, j, k;
        (*l_407) = func_4((safe_rshift_func_uint16_t_u_u(func_12((safe_sub_func_int16_t_s_s((4UL <= l_19[0][1][1]), func_20((((g_3.f0 = ((*l_25) |= g_3.f0)) <= l_29) <= (func_30((safe_add_func_int64_t_s_s((-4L), ((safe_rshift_func_uint16_t_u_s(0x3766L, 9)) && g_3.f1)))) >= l_29)), g_119.f0.f3, g_119.f0.f4, l_29))), l_163, l_29, l_164), 13)), l_377, g_168[6][5].f0.f4, l_377.f0, l_377.f2);
    }
    g_3.f1 &= ((*g_50) = (l_422 = ((safe_mul_func_uint8_t_u_u(((safe_div_func_uint32_t_u_u(((0UL && ((+((!0xFC34CE3BA8E77ACCLL) ^ 0xE019032EL)) != ((((0x31L == (g_414 = g_168[6][5].f0.f7)) != ((safe_unary_minus_func_uint64_t_u((((*l_420) = (l_377.f2 , ((((((*l_418) = ((*l_417) = l_416[0])) == &g_43) | ((((l_377.f3 , 0x14L) , 0L) | g_119.f1) | l_377.f0)) , l_377.f3) || g_119.f0.f4))) <= l_377.f1))) != l_377.f3)) <= l_377.f2) | 0xE96674430670BF48LL))) , g_28), l_377.f1)) , g_119.f0.f6), g_193[0][3].f3)) > l_377.f2)));
    (*g_50) |= l_423;
    return g_248;
}


/* ------------------------------------------ */
/* 
 * reads : g_380 g_89 g_152.f3 g_26 g_119.f2 g_193.f1 g_119.f0.f5 g_254.f0.f0 g_28
 * writes: g_240 g_26 g_89 g_380.f2 g_119.f2 g_28
 */
static struct S1  func_4(const int32_t  p_5, struct S1  p_6, int8_t  p_7, uint8_t  p_8, int32_t  p_9)
{ /* block id: 169 */
    uint32_t *l_379[4][5][10] = {{{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240},{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240},{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240},{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240},{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240}},{{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240},{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240},{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240},{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240},{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240}},{{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240},{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240},{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240},{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240},{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240}},{{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240},{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240},{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240},{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240},{&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240,&g_240}}};
    int16_t l_381 = 0xB0E6L;
    int32_t *l_387 = &g_26;
    int32_t *l_388 = &g_89[4];
    uint16_t *l_399 = &g_380.f2;
    int32_t l_405 = 9L;
    int32_t *l_406 = &g_28;
    int i, j, k;
    (*l_388) |= ((*l_387) = (~((l_379[1][1][6] == (void*)0) > ((g_380 , (l_381 ^ (!((p_6.f0 , (((safe_div_func_uint32_t_u_u((g_240 = l_381), p_6.f2)) > (safe_mod_func_uint16_t_u_u(0x11DBL, p_9))) ^ 0x8EA9105CL)) != l_381)))) , 0x86ADL))));
    (*l_387) = ((*l_406) &= (((safe_rshift_func_uint16_t_u_u(((safe_mod_func_int64_t_s_s((safe_rshift_func_uint16_t_u_s((((((p_6.f3 , (safe_sub_func_uint32_t_u_u((safe_lshift_func_uint16_t_u_u(((*l_399) = g_152[3].f3), (g_119.f2 |= ((*l_387) , ((((+0L) && (*l_387)) | (safe_rshift_func_int16_t_s_s(p_6.f2, (g_380.f0.f4 | ((*l_388) = ((*l_387) < 0xE0L)))))) ^ (*l_387)))))), g_193[0][3].f1))) || 1UL) >= g_119.f0.f5) , g_380.f1) , g_254[0].f0.f0), 2)), l_405)) , (*l_387)), 9)) , l_379[1][3][4]) == &g_240));
    return p_6;
}


/* ------------------------------------------ */
/* 
 * reads : g_119.f2 g_168 g_119.f1 g_47 g_210 g_189.f0 g_105 g_3.f1 g_119.f0.f3 g_152.f0.f7 g_119.f0.f5 g_119.f0.f6 g_43 g_254 g_87 g_193.f3 g_119.f0.f2 g_26 g_28 g_193.f2 g_152.f1 g_193.f1 g_119.f0.f7 g_50 g_152.f0.f8 g_189.f2 g_248.f1 g_189.f1 g_247 g_248 g_3 g_193 g_119.f0.f8 g_358 g_89
 * writes: g_119.f2 g_168.f2 g_119.f1 g_87 g_105 g_193 g_47 g_240 g_247 g_119.f0.f2 g_28 g_89 g_248.f1 g_189.f1 g_86 g_359
 */
static uint16_t  func_12(int8_t  p_13, uint32_t  p_14, uint8_t  p_15, uint32_t  p_16)
{ /* block id: 69 */
    int64_t l_167[3];
    int32_t ***l_169 = &g_132;
    struct S2 *l_244 = &g_3;
    int32_t l_285 = (-1L);
    uint32_t l_289 = 0UL;
    struct S1 *l_302[1][5][5] = {{{&g_193[0][3],&g_193[0][3],&g_193[0][3],(void*)0,(void*)0},{&g_193[0][3],&g_193[0][3],&g_193[0][3],&g_193[0][3],&g_193[0][3]},{&g_193[0][3],&g_193[0][3],&g_193[0][3],(void*)0,(void*)0},{&g_193[0][3],&g_193[0][3],&g_193[0][3],&g_193[0][3],&g_193[0][3]},{&g_193[0][3],&g_193[0][3],&g_193[0][3],(void*)0,(void*)0}}};
    int32_t *l_303 = &g_89[4];
    int32_t *l_310[10] = {&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28,&g_28};
    int8_t l_312 = 0x48L;
    int32_t **l_313 = &l_310[0];
    int32_t l_367 = 0x1F52D0FFL;
    int i, j, k;
    for (i = 0; i < 3; i++)
        l_167[i] = 0x25930371CF87870ELL;
    for (g_119.f2 = 0; (g_119.f2 >= 60); g_119.f2 = safe_add_func_uint16_t_u_u(g_119.f2, 4))
    { /* block id: 72 */
        int32_t ***l_170 = (void*)0;
        int32_t l_184[3][3] = {{0L,0L,1L},{0L,0L,1L},{0L,0L,1L}};
        uint64_t *l_187 = &g_119.f0.f5;
        int32_t l_217 = 0xD344B94DL;
        int32_t l_269 = (-5L);
        int8_t l_286[4];
        int i, j;
        for (i = 0; i < 4; i++)
            l_286[i] = 0xBFL;
        if (l_167[2])
        { /* block id: 73 */
            uint16_t *l_171 = &g_168[6][5].f2;
            uint8_t *l_176 = (void*)0;
            int32_t l_181 = 0xAC8D62DBL;
            int32_t *l_183[4];
            int i;
            for (i = 0; i < 4; i++)
                l_183[i] = (void*)0;
            l_184[2][0] ^= (g_168[6][5] , ((((*l_171) = (l_169 != l_170)) == 0x24B5L) | (safe_rshift_func_uint8_t_u_u((safe_lshift_func_uint8_t_u_u((&g_43 == &g_43), (g_119.f1++))), ((safe_mul_func_int16_t_s_s(l_181, (~p_13))) > l_181)))));
        }
        else
        { /* block id: 77 */
            uint64_t *l_185 = &g_168[6][5].f0.f5;
            uint64_t **l_186 = &g_87;
            int32_t l_221 = 0x4B766E8CL;
            struct S2 * const l_257 = &g_189;
            int32_t l_287 = (-10L);
            int32_t l_288[8] = {0xE33949A1L,0xE33949A1L,0xE33949A1L,0xE33949A1L,0xE33949A1L,0xE33949A1L,0xE33949A1L,0xE33949A1L};
            int i;
            if ((((*l_186) = l_185) != (l_187 = l_187)))
            { /* block id: 80 */
                struct S2 *l_188[8] = {&g_3,(void*)0,&g_3,(void*)0,&g_3,(void*)0,&g_3,(void*)0};
                int i;
                l_188[0] = (void*)0;
            }
            else
            { /* block id: 82 */
                int32_t **l_190 = (void*)0;
                int32_t **l_191 = &g_105;
                struct S1 l_192 = {-1L,-29,-9,55};
                int16_t l_214 = 0xD6B8L;
                int64_t l_284 = (-1L);
                (*l_191) = &l_184[2][0];
                g_193[0][3] = l_192;
                for (g_47 = (-29); (g_47 >= 16); ++g_47)
                { /* block id: 87 */
                    int32_t l_216 = 0L;
                    uint16_t *l_230 = &g_47;
                    uint32_t *l_238 = (void*)0;
                    uint32_t *l_239 = &g_240;
                    int64_t *l_241 = &l_167[2];
                    int32_t l_259 = 0x235B5DE8L;
                    int32_t l_260 = (-3L);
                    struct S1 l_300 = {0x268E1F56L,61,-5,17};
                    struct S1 *l_301 = &g_193[0][2];
                    for (p_16 = (-24); (p_16 == 43); ++p_16)
                    { /* block id: 90 */
                        const uint64_t *l_213[2];
                        const uint64_t **l_212 = &l_213[1];
                        int32_t *l_215 = (void*)0;
                        int i;
                        for (i = 0; i < 2; i++)
                            l_213[i] = (void*)0;
                        l_217 = (safe_sub_func_uint32_t_u_u((((safe_mul_func_int8_t_s_s(((l_192.f2 = (safe_sub_func_int32_t_s_s((safe_mul_func_uint16_t_u_u(7UL, 0x2663L)), ((safe_sub_func_uint16_t_u_u((safe_sub_func_int16_t_s_s((&g_132 != g_210), ((void*)0 == l_212))), p_15)) , (l_214 , ((*g_105) ^= (g_189.f0 == p_13))))))) & 1UL), p_15)) > p_16) || l_216), g_3.f1));
                    }
                    if ((safe_mod_func_uint8_t_u_u(((safe_unary_minus_func_int32_t_s(l_221)) >= (safe_div_func_int64_t_s_s(((-8L) && g_119.f0.f3), ((*l_241) = (safe_mod_func_int32_t_s_s((((safe_lshift_func_uint16_t_u_u(((safe_sub_func_uint64_t_u_u(((((((void*)0 != l_230) < (safe_div_func_int64_t_s_s((g_168[6][5].f0.f5 < (((**l_191) |= (p_15 || (!((*l_239) = ((g_152[3].f0.f7 & (safe_sub_func_uint32_t_u_u(((safe_lshift_func_uint8_t_u_u(p_15, 1)) != p_16), l_216))) | g_119.f0.f5))))) , p_14)), p_16))) >= 0x9F0656BCL) , 0x8EL) || p_15), p_14)) & g_168[6][5].f0.f2), 5)) != 0xCC07B785L) && g_119.f0.f6), p_14)))))), p_14)))
                    { /* block id: 98 */
                        struct S2 *l_246 = (void*)0;
                        struct S2 **l_245[8];
                        int16_t *l_258[6] = {&l_214,&l_214,&l_214,&l_214,&l_214,&l_214};
                        int16_t **l_266 = &l_258[2];
                        int32_t *l_270 = &g_28;
                        int i;
                        for (i = 0; i < 8; i++)
                            l_245[i] = &l_246;
                        l_260 &= (safe_lshift_func_uint8_t_u_s((((p_15 , ((**l_191) = (l_221 &= ((g_43 || (((l_244 == (g_247 = &g_3)) && 0x3A2CL) > (l_259 |= ((((((safe_mul_func_uint8_t_u_u(0xF6L, ((safe_sub_func_uint32_t_u_u((g_119.f0.f2 &= (((!((g_254[0] , (((safe_div_func_int64_t_s_s(((*l_241) = (((void*)0 != l_257) != p_16)), (*g_87))) >= g_193[0][3].f3) > p_16)) & (*g_105))) != (-1L)) , p_16)), 1UL)) == g_26))) && (*g_87)) , (void*)0) == &g_240) > 0x88L) , g_28)))) > 0x9BCAL)))) || g_119.f0.f2) ^ 0xB57541A5L), p_16));
                        (*l_270) &= (safe_mod_func_uint64_t_u_u((((((*l_239) = g_193[0][3].f2) < ((~(-1L)) != l_167[2])) , (g_152[3].f1 , (((**l_191) &= p_16) < p_14))) & ((safe_sub_func_uint64_t_u_u((((*l_266) = l_230) == (void*)0), (safe_div_func_int8_t_s_s(((1L == g_3.f1) != g_193[0][3].f1), g_254[0].f3)))) == g_168[6][5].f2)), l_269));
                    }
                    else
                    { /* block id: 110 */
                        int32_t *l_271 = &l_184[2][0];
                        int32_t *l_272 = &l_260;
                        int32_t *l_273 = &l_260;
                        int32_t *l_274 = &l_221;
                        int32_t *l_275 = &g_89[3];
                        int32_t *l_276 = (void*)0;
                        int32_t *l_277 = (void*)0;
                        int32_t *l_278 = &g_89[4];
                        int32_t *l_279 = &l_260;
                        int32_t *l_280 = (void*)0;
                        int32_t *l_281 = &l_184[0][1];
                        int32_t *l_282 = &l_259;
                        int32_t *l_283[7][8] = {{&l_217,&l_184[2][0],&l_184[2][0],&l_217,&l_184[2][0],&l_184[2][0],&l_217,&l_184[2][0]},{&l_217,&l_217,&g_26,&l_217,&l_217,&g_26,&l_217,&l_217},{&l_184[2][0],&l_217,&l_184[2][0],&l_184[2][0],&l_217,&l_184[2][0],&l_184[2][0],&l_217},{&l_217,&l_184[2][0],&l_184[2][0],&l_217,&l_184[2][0],&l_184[2][0],&l_217,&l_184[2][0]},{&l_217,&l_217,&g_26,&l_217,&l_217,&g_26,&l_217,&l_217},{&l_184[2][0],&l_217,&l_184[2][0],&l_184[2][0],&l_217,&l_184[2][0],&l_184[2][0],&l_217},{&l_217,&l_184[2][0],&l_184[2][0],&l_217,&l_184[2][0],&l_184[2][0],&l_217,&l_184[2][0]}};
                        uint16_t *l_292 = &g_168[6][5].f2;
                        uint8_t *l_299[7];
                        int i, j;
                        for (i = 0; i < 7; i++)
                            l_299[i] = &g_152[3].f1;
                        l_289--;
                        (*l_272) |= ((g_119.f0.f7 == ((*l_292)--)) && (safe_rshift_func_uint8_t_u_u((safe_sub_func_uint64_t_u_u((l_299[1] != &p_15), g_193[0][3].f1)), 3)));
                        return g_254[0].f0.f3;
                    }
                    (*l_301) = l_300;
                    return p_16;
                }
            }
            l_302[0][0][2] = &g_193[0][4];
        }
        if ((*g_50))
            break;
    }
    if (g_119.f2)
        goto lbl_311;
lbl_311:
    g_189.f1 &= (((*l_303) = (&g_240 != &l_289)) & (((g_248.f1 |= ((((void*)0 != &p_15) , (((*g_50) = ((((-10L) & 0L) ^ (safe_sub_func_int8_t_s_s(g_152[3].f0.f8, (g_189.f2 > ((safe_add_func_uint32_t_u_u((safe_rshift_func_uint8_t_u_u(1UL, g_28)), p_16)) , p_14))))) & 0xC490L)) && p_13)) & 1L)) == g_168[6][5].f0.f8) , p_15));
    (*l_313) = func_61(l_312, ((*g_247) , p_15));
    for (p_14 = (-21); (p_14 > 36); p_14 = safe_add_func_uint16_t_u_u(p_14, 6))
    { /* block id: 132 */
        int8_t *l_328[9] = {(void*)0,(void*)0,(void*)0,(void*)0,(void*)0,(void*)0,(void*)0,(void*)0,(void*)0};
        int32_t l_333 = (-1L);
        int32_t l_334 = (-1L);
        int32_t l_362[7] = {0x72E4B786L,0x72E4B786L,(-1L),0x72E4B786L,0x72E4B786L,(-1L),0x72E4B786L};
        int32_t l_365 = 0x5149B856L;
        int32_t l_366 = 1L;
        int32_t l_368 = 2L;
        int32_t l_369 = 0x841587A9L;
        int32_t l_370 = 0xAA00AC11L;
        int32_t l_371 = (-9L);
        int32_t l_372[6][9][4] = {{{(-5L),0xB71EDB14L,0xB71EDB14L,(-5L)},{0x3A165C86L,(-1L),(-1L),1L},{0x32B1D57EL,0xE6A74B90L,0x38BF8F9BL,(-6L)},{0L,7L,0xAA622FA7L,(-6L)},{0x21E9B14FL,0xE6A74B90L,3L,0x3E9FBA81L},{0x3A165C86L,6L,0x62B044E9L,0x636F3902L},{(-1L),0x614A8DA9L,0xBF287B17L,1L},{(-1L),0x3A165C86L,0x3E9FBA81L,0x614A8DA9L},{0xB71EDB14L,0x50AFDC8AL,(-1L),0x8AAC1CA3L}},{{1L,0x101117D3L,0xBF287B17L,(-1L)},{(-1L),(-1L),0xB12DCA3AL,(-5L)},{0x3A165C86L,0xB71EDB14L,0x32B1D57EL,6L},{6L,0x0F6367C8L,(-1L),0L},{0x1A53D890L,1L,6L,(-3L)},{1L,0xB71EDB14L,0xF79AE890L,0xB71EDB14L},{(-6L),(-1L),0x614A8DA9L,(-1L)},{(-1L),7L,0x143E8B21L,0x38BF8F9BL},{(-1L),0x50AFDC8AL,(-1L),0xAA622FA7L}},{{(-1L),0xB12DCA3AL,0x143E8B21L,1L},{(-1L),0xAA622FA7L,0x614A8DA9L,(-1L)},{(-6L),6L,0xF79AE890L,0x2837A098L},{1L,0xEE1C72FAL,6L,1L},{0x1A53D890L,0x8AAC1CA3L,(-1L),(-1L)},{6L,1L,0x32B1D57EL,0x2837A098L},{0x3A165C86L,(-3L),0xB12DCA3AL,0x636F3902L},{(-1L),0xAA622FA7L,0xBF287B17L,0xEE1C72FAL},{1L,0x3A165C86L,(-1L),0xAA622FA7L}},{{0xB71EDB14L,0x143E8B21L,0x3E9FBA81L,0x8AAC1CA3L},{(-1L),7L,0xBF287B17L,0xBF287B17L},{(-1L),(-1L),0x62B044E9L,0xB71EDB14L},{0x3A165C86L,(-5L),3L,6L},{(-3L),1L,(-1L),3L},{0x7F5A9B57L,1L,(-1L),6L},{1L,(-5L),(-1L),0xB71EDB14L},{8L,(-1L),0x614A8DA9L,0xBF287B17L},{0x636F3902L,7L,(-6L),0x8AAC1CA3L}},{{(-1L),0x143E8B21L,0x0F6367C8L,0xAA622FA7L},{0xBF287B17L,0x3A165C86L,0x143E8B21L,0xEE1C72FAL},{0x636F3902L,0xAA622FA7L,0L,0x636F3902L},{(-6L),(-3L),(-1L),0x2837A098L},{0x0F6367C8L,1L,6L,(-1L)},{0x7F5A9B57L,0x8AAC1CA3L,0L,1L},{6L,0xEE1C72FAL,3L,0x2837A098L},{0xB12DCA3AL,6L,0xB12DCA3AL,(-1L)},{(-1L),0xAA622FA7L,(-5L),1L}},{{1L,0xB12DCA3AL,0x3E9FBA81L,0xAA622FA7L},{(-5L),0x50AFDC8AL,0x3E9FBA81L,0x38BF8F9BL},{1L,7L,(-5L),(-1L)},{(-1L),(-1L),0xB12DCA3AL,0xB71EDB14L},{0xB12DCA3AL,0xB71EDB14L,3L,(-3L)},{6L,1L,0L,0L},{0x7F5A9B57L,0x0F6367C8L,6L,6L},{0x0F6367C8L,0x614A8DA9L,0x62B044E9L,0L},{0xEE1C72FAL,0x1A53D890L,(-1L),(-1L)}}};
        int8_t l_373 = 1L;
        uint64_t l_374 = 0x7CD945947E0242FBLL;
        int i, j, k;
        (*l_303) = (((*l_244) , (safe_lshift_func_int8_t_s_s((g_193[0][3] , (((void*)0 == l_302[0][1][4]) & (0UL == p_15))), (((safe_div_func_int64_t_s_s(((safe_sub_func_int8_t_s_s((p_13 = (safe_sub_func_int32_t_s_s(1L, (g_119.f0.f8 , ((safe_add_func_int32_t_s_s((safe_mod_func_int32_t_s_s((*g_50), p_13)), p_13)) > g_152[3].f0.f8))))), 0x5CL)) , p_13), p_15)) , &g_129[0]) != (void*)0)))) || g_168[6][5].f3);
        for (l_312 = 0; (l_312 < (-4)); l_312 = safe_sub_func_uint8_t_u_u(l_312, 6))
        { /* block id: 137 */
            int8_t l_335 = 0L;
            int32_t l_336 = 0x4DF2F42FL;
            struct S2 * const l_345 = (void*)0;
            int32_t l_347 = 1L;
            int32_t l_348 = 0x025BAF71L;
            for (l_289 = 0; (l_289 <= 57); l_289 = safe_add_func_int8_t_s_s(l_289, 1))
            { /* block id: 140 */
                uint32_t l_337[1][2];
                int32_t ****l_340 = &l_169;
                int32_t l_351 = (-7L);
                uint8_t l_352 = 251UL;
                int i, j;
                for (i = 0; i < 1; i++)
                {
                    for (j = 0; j < 2; j++)
                        l_337[i][j] = 0x4D2F9F27L;
                }
                l_337[0][0]--;
                (*l_340) = &l_313;
                for (g_47 = 1; (g_47 <= 8); g_47 += 1)
                { /* block id: 145 */
                    (**l_169) = func_61((safe_add_func_uint32_t_u_u(0xB66B907FL, (safe_lshift_func_uint16_t_u_u(0xC8BFL, 11)))), p_13);
                    for (g_119.f2 = 0; (g_119.f2 <= 0); g_119.f2 += 1)
                    { /* block id: 149 */
                        struct S2 **l_346 = &g_247;
                        (*l_346) = l_345;
                    }
                    ++l_352;
                }
                (*l_303) = (-10L);
            }
            (*l_313) = (void*)0;
        }
        for (l_285 = 6; (l_285 > (-19)); l_285 = safe_sub_func_int32_t_s_s(l_285, 2))
        { /* block id: 160 */
            const int32_t *l_357 = (void*)0;
            int32_t l_360 = 0x035C2B32L;
            int32_t l_361 = 3L;
            int32_t l_363 = (-1L);
            int32_t l_364[9][4] = {{(-1L),(-1L),(-1L),(-1L)},{(-1L),(-1L),(-1L),(-1L)},{(-1L),(-1L),(-1L),(-1L)},{(-1L),(-1L),(-1L),(-1L)},{(-1L),(-1L),(-1L),(-1L)},{(-1L),(-1L),(-1L),(-1L)},{(-1L),(-1L),(-1L),(-1L)},{(-1L),(-1L),(-1L),(-1L)},{(-1L),(-1L),(-1L),(-1L)}};
            int i, j;
            l_357 = (void*)0;
            if (p_14)
                break;
            (*g_358) = l_357;
            l_374++;
        }
        if (p_14)
            continue;
    }
    return (*l_303);
}


/* ------------------------------------------ */
/* 
 * reads : g_26
 * writes: g_26
 */
static int16_t  func_20(uint32_t  p_21, uint32_t  p_22, int32_t  p_23, uint8_t  p_24)
{ /* block id: 66 */
    const uint32_t l_161[2] = {4294967295UL,4294967295UL};
    int32_t *l_162 = &g_26;
    int i;
    (*l_162) = l_161[1];
    return (*l_162);
}


/* ------------------------------------------ */
/* 
 * reads : g_43 g_47 g_50 g_28 g_3.f3 g_89 g_119 g_129 g_152 g_40 g_160
 * writes: g_40 g_43 g_47 g_28 g_86 g_105 g_132 g_119.f1 g_152.f0.f5 g_49
 */
static int16_t  func_30(const int8_t  p_31)
{ /* block id: 6 */
    uint16_t l_38 = 0x1363L;
    uint64_t *l_39 = &g_40;
    int32_t l_41 = (-4L);
    uint16_t *l_42 = &g_43;
    uint16_t *l_46 = &g_47;
    int32_t l_53 = 0L;
    int32_t l_54 = 0L;
    int32_t l_55[7] = {0x093F7740L,0x093F7740L,0xA3630DD3L,0x093F7740L,0x093F7740L,0xA3630DD3L,0x093F7740L};
    int32_t *l_60 = &l_54;
    uint32_t l_128 = 0xF7B83498L;
    const int64_t l_159[6][6][7] = {{{0x1525431BED74377BLL,0x08BFBE81AC69C330LL,1L,8L,0x09979B65F2BC7403LL,0x690A14B9FDE94E36LL,9L},{4L,0x082C358F46018AEFLL,0x08BFBE81AC69C330LL,3L,1L,0L,0xC202275D252147F1LL},{0L,1L,1L,1L,0xF9FD15FEFF6466AFLL,0xF9FD15FEFF6466AFLL,1L},{0x690A14B9FDE94E36LL,(-10L),0x690A14B9FDE94E36LL,1L,0L,0x87F2490424AEAB2ELL,(-1L)},{0x08BFBE81AC69C330LL,0x8F83BE1114777547LL,0L,0x02941B660CBC0C80LL,0xB673122300B1250DLL,0x778EFA52C41C70B5LL,(-1L)},{0x87F2490424AEAB2ELL,(-8L),0xE6CD1A5B37FBF514LL,1L,(-1L),0x87F2490424AEAB2ELL,0L}},{{4L,8L,0x199EC3F422AACBB4LL,0x99A7C4AD1FBBA7C6LL,1L,0xF9FD15FEFF6466AFLL,0x0AC72209DD69673ELL},{0x70A974AF1B99297CLL,0x2D8C64F5160438E2LL,0x17BB5D6DC47B3715LL,1L,0x3BCAAB667D2B290DLL,0L,(-9L)},{0xBAE44E3D589764C4LL,0x09979B65F2BC7403LL,0L,1L,0xE6CD1A5B37FBF514LL,0x690A14B9FDE94E36LL,0x632C659404A225E0LL},{0L,(-1L),(-1L),0L,0x632C659404A225E0LL,0L,0x949A0C9D9835C962LL},{1L,7L,9L,(-1L),8L,0xBAE44E3D589764C4LL,0L},{0xF9FD15FEFF6466AFLL,0x028313449171D8F3LL,9L,(-6L),7L,0xC89E38A5526950C9LL,0L}},{{0x082C358F46018AEFLL,1L,(-1L),1L,0xC89E38A5526950C9LL,(-9L),1L},{(-2L),0x0C650B9E8D0F59D7LL,0L,0L,(-8L),(-2L),0x09979B65F2BC7403LL},{0xE6CD1A5B37FBF514LL,0x958433A3D88CF5AALL,0x17BB5D6DC47B3715LL,0x204FD572D656744ALL,0xB673122300B1250DLL,1L,0xB673122300B1250DLL},{(-1L),0x199EC3F422AACBB4LL,0x199EC3F422AACBB4LL,(-1L),0x949A0C9D9835C962LL,0xBAE44E3D589764C4LL,9L},{8L,0xC202275D252147F1LL,0xE6CD1A5B37FBF514LL,1L,0x1819A6AD73D851A5LL,0x0AC72209DD69673ELL,0x3BCAAB667D2B290DLL},{0x70A974AF1B99297CLL,0x08BFBE81AC69C330LL,0L,0x4333AE3880B996A7LL,8L,0x80904A3EDBD5586FLL,9L}},{{(-1L),0x0C650B9E8D0F59D7LL,0x690A14B9FDE94E36LL,7L,1L,0x4B6351B0F9FA3D02LL,0xB673122300B1250DLL},{0x2D8C64F5160438E2LL,(-1L),1L,0L,0L,(-2L),0x70A974AF1B99297CLL},{0x0CFF7C043BD0F48BLL,0x4B6351B0F9FA3D02LL,(-2L),0x30530C7A2D7FE986LL,0x028313449171D8F3LL,3L,0x87F2490424AEAB2ELL},{0L,1L,0x1525431BED74377BLL,(-1L),(-1L),1L,7L},{7L,1L,0x958433A3D88CF5AALL,0x690A14B9FDE94E36LL,0x199EC3F422AACBB4LL,7L,(-2L)},{0x72F8FBE7E2172356LL,0x70A974AF1B99297CLL,0x17BB5D6DC47B3715LL,0x690A14B9FDE94E36LL,1L,(-1L),0x028313449171D8F3LL}},{{8L,0x3BCAAB667D2B290DLL,0x3C0282D23503C882LL,(-1L),8L,0x87F2490424AEAB2ELL,0xC89E38A5526950C9LL},{0x204FD572D656744ALL,0x1525431BED74377BLL,0x4B6351B0F9FA3D02LL,0x30530C7A2D7FE986LL,0x80904A3EDBD5586FLL,0x0CFF7C043BD0F48BLL,5L},{0x1819A6AD73D851A5LL,0x199EC3F422AACBB4LL,(-1L),6L,5L,0x778EFA52C41C70B5LL,0x778EFA52C41C70B5LL},{0x08BFBE81AC69C330LL,0xBAE44E3D589764C4LL,0x0C650B9E8D0F59D7LL,0xBAE44E3D589764C4LL,0x08BFBE81AC69C330LL,9L,(-2L)},{(-1L),0L,(-6L),(-1L),0xBAE44E3D589764C4LL,0x99A7C4AD1FBBA7C6LL,0x3BCAAB667D2B290DLL},{(-1L),0L,(-1L),8L,0xFB6E778D2D4E03F3LL,(-1L),0L}},{{(-1L),(-1L),0x4B6351B0F9FA3D02LL,(-1L),0xC202275D252147F1LL,0x30530C7A2D7FE986LL,0x1525431BED74377BLL},{0x08BFBE81AC69C330LL,0L,5L,0x0C650B9E8D0F59D7LL,(-1L),0xE6CD1A5B37FBF514LL,(-9L)},{0x1819A6AD73D851A5LL,(-1L),0x632C659404A225E0LL,(-2L),0x778EFA52C41C70B5LL,9L,8L},{0x204FD572D656744ALL,0L,0xAD61C51E3A1A6B03LL,1L,(-2L),(-8L),8L},{8L,0x0AC72209DD69673ELL,6L,0L,0x70A974AF1B99297CLL,(-2L),0x082C358F46018AEFLL},{0x72F8FBE7E2172356LL,(-1L),(-2L),0L,0x70A974AF1B99297CLL,6L,(-1L)}}};
    int i, j, k;
lbl_133:
    (*g_50) &= ((l_38 == ((*l_39) = ((void*)0 == &g_28))) ^ ((*l_46) |= (--(*l_42))));
    for (g_47 = 0; (g_47 <= 3); g_47 += 1)
    { /* block id: 13 */
        uint32_t l_56 = 18446744073709551609UL;
        int32_t *l_59 = &l_41;
        const uint64_t *l_81 = (void*)0;
        int32_t l_82 = 1L;
        uint16_t *l_83[8][7] = {{(void*)0,(void*)0,&g_43,&g_43,&g_43,(void*)0,(void*)0},{(void*)0,&g_43,&g_43,&g_43,(void*)0,(void*)0,&g_43},{(void*)0,&g_43,(void*)0,&g_43,&g_43,(void*)0,&g_43},{&g_43,&g_43,&g_43,&g_43,&g_43,&g_43,&g_43},{(void*)0,&g_43,&g_43,(void*)0,&g_43,(void*)0,&g_43},{(void*)0,(void*)0,&g_43,&g_43,&g_43,(void*)0,(void*)0},{(void*)0,&g_43,&g_43,&g_43,(void*)0,(void*)0,&g_43},{(void*)0,&g_43,(void*)0,&g_43,&g_43,(void*)0,&g_43}};
        int i, j;
        for (g_28 = 0; (g_28 <= 3); g_28 += 1)
        { /* block id: 16 */
            int32_t *l_51 = &l_41;
            int32_t *l_52[5][3][5] = {{{&l_41,&g_28,&l_41,&g_28,&l_41},{&l_41,&g_28,&l_41,&l_41,&g_28},{&g_28,&g_28,&g_28,&g_28,&l_41}},{{&g_28,&l_41,&g_28,(void*)0,&g_28},{&l_41,(void*)0,&l_41,&g_28,&g_28},{&l_41,&g_28,&g_28,&g_28,&g_28}},{{&g_28,&g_28,&g_28,&g_28,&l_41},{&g_28,&g_28,&l_41,&l_41,&l_41},{&l_41,(void*)0,(void*)0,&l_41,&g_28}},{{&l_41,&l_41,&l_41,&l_41,&g_28},{&l_41,&l_41,&g_28,&l_41,&l_41},{&l_41,&l_41,&g_28,&l_41,(void*)0}},{{&g_28,&l_41,&l_41,&l_41,&l_41},{&g_28,&l_41,&l_41,&l_41,(void*)0},{&l_41,&l_41,&l_41,&g_28,&l_41}}};
            const uint64_t *l_78 = (void*)0;
            const uint64_t **l_77 = &l_78;
            const uint64_t *l_80 = (void*)0;
            const uint64_t **l_79 = &l_80;
            int32_t **l_104[4][1] = {{&l_52[3][1][0]},{&l_52[4][1][1]},{&l_52[3][1][0]},{&l_52[4][1][1]}};
            int i, j, k;
            l_56++;
            l_54 = ((((l_60 = l_59) == (g_105 = func_61(((safe_mod_func_int8_t_s_s(((*l_59) && (safe_mod_func_uint8_t_u_u((l_54 && (((l_41 , ((safe_sub_func_uint32_t_u_u((p_31 > (((((void*)0 == l_59) , (safe_div_func_uint32_t_u_u((*l_59), (safe_mod_func_uint64_t_u_u((+(safe_div_func_int32_t_s_s((l_82 = (l_55[2] = (l_53 = (((*l_79) = ((*l_77) = l_39)) != l_81)))), (*g_50)))), 0xEF71A1F957098D29LL))))) , l_83[5][4]) != (void*)0)), 1UL)) != p_31)) == g_47) <= 0UL)), (*l_59)))), (*l_51))) , 0xAFL), g_3.f3))) & l_38) == 0UL);
            for (g_43 = 0; (g_43 <= 3); g_43 += 1)
            { /* block id: 33 */
                int i, j, k;
                if (p_31)
                    break;
                for (l_54 = 3; (l_54 >= 0); l_54 -= 1)
                { /* block id: 37 */
                    for (l_38 = 0; (l_38 <= 3); l_38 += 1)
                    { /* block id: 40 */
                        return g_89[1];
                    }
                }
                (*l_60) = (*l_59);
            }
        }
        for (g_40 = 0; (g_40 <= 3); g_40 += 1)
        { /* block id: 49 */
            int32_t **l_130 = &l_59;
            const uint16_t *l_151 = &g_119.f2;
            for (l_82 = 0; (l_82 <= 3); l_82 += 1)
            { /* block id: 52 */
                int8_t l_118 = 0x47L;
                int32_t ***l_131[8] = {(void*)0,&l_130,(void*)0,&l_130,(void*)0,&l_130,(void*)0,&l_130};
                uint8_t *l_148 = &g_119.f1;
                uint8_t *l_157[6];
                uint64_t *l_158 = &g_152[3].f0.f5;
                int i, j, k;
                for (i = 0; i < 6; i++)
                    l_157[i] = (void*)0;
                g_132 = (((((((*l_60) = ((safe_mod_func_uint16_t_u_u((safe_rshift_func_uint16_t_u_s((safe_sub_func_uint64_t_u_u((safe_rshift_func_uint8_t_u_s(0x47L, 7)), (safe_rshift_func_uint16_t_u_u((safe_mod_func_int64_t_s_s((0x764A2DA50C6050D3LL && l_118), ((((g_119 , p_31) <= (safe_mod_func_uint8_t_u_u(((g_43 |= (safe_mul_func_uint8_t_u_u((p_31 & ((safe_sub_func_int16_t_s_s((safe_div_func_uint64_t_u_u((((-1L) < (0x2CDD91CD6C83836BLL >= (((void*)0 == &l_60) , 0xE6F63E18B63CE86BLL))) > p_31), 7L)), 0x7A79L)) >= 0UL)), 0xAEL))) < 1L), l_128))) && g_119.f0.f7) , (*l_60)))), 0)))), p_31)), (*l_60))) < 3L)) && g_129[0]) , 0L) , &g_89[4]) == (void*)0) , l_130);
                if (l_118)
                    goto lbl_133;
                (*g_50) = (0x714AL ^ ((safe_rshift_func_int8_t_s_u(((((~(safe_lshift_func_uint8_t_u_s((((safe_div_func_uint8_t_u_u(p_31, (~((safe_rshift_func_uint16_t_u_u((safe_rshift_func_uint8_t_u_s((safe_mul_func_uint8_t_u_u(((*l_148)++), (l_151 != &l_38))), p_31)), 8)) > (g_152[3] , ((*l_158) = (safe_div_func_uint32_t_u_u((2L != ((**l_130) = (safe_lshift_func_uint8_t_u_u((*l_59), 2)))), ((((g_129[0] > p_31) , 0x9D56F053ABDBD69BLL) , p_31) && p_31))))))))) || p_31) > 0x70L), 2))) | l_159[0][2][0]) , g_43) ^ 1L), 3)) >= 0x59L));
                g_49[g_47][(g_40 + 1)][g_47] = (void*)0;
            }
        }
    }
    return g_160;
}


/* ------------------------------------------ */
/* 
 * reads :
 * writes: g_86
 */
static int32_t * func_61(uint8_t  p_62, int32_t  p_63)
{ /* block id: 24 */
    uint64_t *l_85[7] = {&g_40,&g_40,&g_40,&g_40,&g_40,&g_40,&g_40};
    uint64_t ** const l_84 = &l_85[6];
    int32_t *l_88 = &g_89[4];
    int32_t *l_90 = &g_89[3];
    int32_t *l_91 = &g_89[4];
    int32_t *l_92 = &g_89[1];
    int32_t *l_93 = &g_89[4];
    int32_t *l_94 = &g_89[4];
    int32_t *l_95 = &g_89[1];
    int32_t *l_96 = (void*)0;
    int32_t *l_97[4][5];
    uint64_t l_98 = 0x0028DF6465DC0845LL;
    uint64_t l_101 = 0xD4602054360E2682LL;
    int i, j;
    for (i = 0; i < 4; i++)
    {
        for (j = 0; j < 5; j++)
            l_97[i][j] = (void*)0;
    }
    g_86 = l_84;
    ++l_98;
    ++l_101;
    return l_96;
}




/* ---------------------------------------- */
int main (void)
{
    int i, j, k;
    int print_hash_value = 0;
    platform_main_begin();
    crc32_gentab();
    func_1();
    transparent_crc(g_2, "g_2", print_hash_value);
    transparent_crc(g_3.f0, "g_3.f0", print_hash_value);
    transparent_crc(g_3.f1, "g_3.f1", print_hash_value);
    transparent_crc(g_3.f2, "g_3.f2", print_hash_value);
    transparent_crc(g_3.f3, "g_3.f3", print_hash_value);
    transparent_crc(g_26, "g_26", print_hash_value);
    transparent_crc(g_28, "g_28", print_hash_value);
    transparent_crc(g_40, "g_40", print_hash_value);
    transparent_crc(g_43, "g_43", print_hash_value);
    transparent_crc(g_47, "g_47", print_hash_value);
    for (i = 0; i < 6; i++)
    {
        transparent_crc(g_89[i], "g_89[i]", print_hash_value);
        if (print_hash_value) printf("index = [%d]\n", i);

    }
    transparent_crc(g_119.f0.f0, "g_119.f0.f0", print_hash_value);
    transparent_crc(g_119.f0.f1, "g_119.f0.f1", print_hash_value);
    transparent_crc(g_119.f0.f2, "g_119.f0.f2", print_hash_value);
    transparent_crc(g_119.f0.f3, "g_119.f0.f3", print_hash_value);
    transparent_crc(g_119.f0.f4, "g_119.f0.f4", print_hash_value);
    transparent_crc(g_119.f0.f5, "g_119.f0.f5", print_hash_value);
    transparent_crc(g_119.f0.f6, "g_119.f0.f6", print_hash_value);
    transparent_crc(g_119.f0.f7, "g_119.f0.f7", print_hash_value);
    transparent_crc(g_119.f0.f8, "g_119.f0.f8", print_hash_value);
    transparent_crc(g_119.f1, "g_119.f1", print_hash_value);
    transparent_crc(g_119.f2, "g_119.f2", print_hash_value);
    transparent_crc(g_119.f3, "g_119.f3", print_hash_value);
    for (i = 0; i < 5; i++)
    {
        transparent_crc(g_129[i], "g_129[i]", print_hash_value);
        if (print_hash_value) printf("index = [%d]\n", i);

    }
    for (i = 0; i < 8; i++)
    {
        transparent_crc(g_152[i].f0.f0, "g_152[i].f0.f0", print_hash_value);
        transparent_crc(g_152[i].f0.f1, "g_152[i].f0.f1", print_hash_value);
        transparent_crc(g_152[i].f0.f2, "g_152[i].f0.f2", print_hash_value);
        transparent_crc(g_152[i].f0.f3, "g_152[i].f0.f3", print_hash_value);
        transparent_crc(g_152[i].f0.f4, "g_152[i].f0.f4", print_hash_value);
        transparent_crc(g_152[i].f0.f5, "g_152[i].f0.f5", print_hash_value);
        transparent_crc(g_152[i].f0.f6, "g_152[i].f0.f6", print_hash_value);
        transparent_crc(g_152[i].f0.f7, "g_152[i].f0.f7", print_hash_value);
        transparent_crc(g_152[i].f0.f8, "g_152[i].f0.f8", print_hash_value);
        transparent_crc(g_152[i].f1, "g_152[i].f1", print_hash_value);
        transparent_crc(g_152[i].f2, "g_152[i].f2", print_hash_value);
        transparent_crc(g_152[i].f3, "g_152[i].f3", print_hash_value);
        if (print_hash_value) printf("index = [%d]\n", i);

    }
    transparent_crc(g_160, "g_160", print_hash_value);
    for (i = 0; i < 10; i++)
    {
        for (j = 0; j < 8; j++)
        {
            transparent_crc(g_168[i][j].f0.f0, "g_168[i][j].f0.f0", print_hash_value);
            transparent_crc(g_168[i][j].f0.f1, "g_168[i][j].f0.f1", print_hash_value);
            transparent_crc(g_168[i][j].f0.f2, "g_168[i][j].f0.f2", print_hash_value);
            transparent_crc(g_168[i][j].f0.f3, "g_168[i][j].f0.f3", print_hash_value);
            transparent_crc(g_168[i][j].f0.f4, "g_168[i][j].f0.f4", print_hash_value);
            transparent_crc(g_168[i][j].f0.f5, "g_168[i][j].f0.f5", print_hash_value);
            transparent_crc(g_168[i][j].f0.f6, "g_168[i][j].f0.f6", print_hash_value);
            transparent_crc(g_168[i][j].f0.f7, "g_168[i][j].f0.f7", print_hash_value);
            transparent_crc(g_168[i][j].f0.f8, "g_168[i][j].f0.f8", print_hash_value);
            transparent_crc(g_168[i][j].f1, "g_168[i][j].f1", print_hash_value);
            transparent_crc(g_168[i][j].f2, "g_168[i][j].f2", print_hash_value);
            transparent_crc(g_168[i][j].f3, "g_168[i][j].f3", print_hash_value);
            if (print_hash_value) printf("index = [%d][%d]\n", i, j);

        }
    }
    transparent_crc(g_189.f0, "g_189.f0", print_hash_value);
    transparent_crc(g_189.f1, "g_189.f1", print_hash_value);
    transparent_crc(g_189.f2, "g_189.f2", print_hash_value);
    transparent_crc(g_189.f3, "g_189.f3", print_hash_value);
    for (i = 0; i < 1; i++)
    {
        for (j = 0; j < 8; j++)
        {
            transparent_crc(g_193[i][j].f0, "g_193[i][j].f0", print_hash_value);
            transparent_crc(g_193[i][j].f1, "g_193[i][j].f1", print_hash_value);
            transparent_crc(g_193[i][j].f2, "g_193[i][j].f2", print_hash_value);
            transparent_crc(g_193[i][j].f3, "g_193[i][j].f3", print_hash_value);
            if (print_hash_value) printf("index = [%d][%d]\n", i, j);

        }
    }
    transparent_crc(g_240, "g_240", print_hash_value);
    transparent_crc(g_248.f0, "g_248.f0", print_hash_value);
    transparent_crc(g_248.f1, "g_248.f1", print_hash_value);
    transparent_crc(g_248.f2, "g_248.f2", print_hash_value);
    transparent_crc(g_248.f3, "g_248.f3", print_hash_value);
    for (i = 0; i < 10; i++)
    {
        transparent_crc(g_254[i].f0.f0, "g_254[i].f0.f0", print_hash_value);
        transparent_crc(g_254[i].f0.f1, "g_254[i].f0.f1", print_hash_value);
        transparent_crc(g_254[i].f0.f2, "g_254[i].f0.f2", print_hash_value);
        transparent_crc(g_254[i].f0.f3, "g_254[i].f0.f3", print_hash_value);
        transparent_crc(g_254[i].f0.f4, "g_254[i].f0.f4", print_hash_value);
        transparent_crc(g_254[i].f0.f5, "g_254[i].f0.f5", print_hash_value);
        transparent_crc(g_254[i].f0.f6, "g_254[i].f0.f6", print_hash_value);
        transparent_crc(g_254[i].f0.f7, "g_254[i].f0.f7", print_hash_value);
        transparent_crc(g_254[i].f0.f8, "g_254[i].f0.f8", print_hash_value);
        transparent_crc(g_254[i].f1, "g_254[i].f1", print_hash_value);
        transparent_crc(g_254[i].f2, "g_254[i].f2", print_hash_value);
        transparent_crc(g_254[i].f3, "g_254[i].f3", print_hash_value);
        if (print_hash_value) printf("index = [%d]\n", i);

    }
    transparent_crc(g_349, "g_349", print_hash_value);
    for (i = 0; i < 6; i++)
    {
        transparent_crc(g_350[i], "g_350[i]", print_hash_value);
        if (print_hash_value) printf("index = [%d]\n", i);

    }
    transparent_crc(g_380.f0.f0, "g_380.f0.f0", print_hash_value);
    transparent_crc(g_380.f0.f1, "g_380.f0.f1", print_hash_value);
    transparent_crc(g_380.f0.f2, "g_380.f0.f2", print_hash_value);
    transparent_crc(g_380.f0.f3, "g_380.f0.f3", print_hash_value);
    transparent_crc(g_380.f0.f4, "g_380.f0.f4", print_hash_value);
    transparent_crc(g_380.f0.f5, "g_380.f0.f5", print_hash_value);
    transparent_crc(g_380.f0.f6, "g_380.f0.f6", print_hash_value);
    transparent_crc(g_380.f0.f7, "g_380.f0.f7", print_hash_value);
    transparent_crc(g_380.f0.f8, "g_380.f0.f8", print_hash_value);
    transparent_crc(g_380.f1, "g_380.f1", print_hash_value);
    transparent_crc(g_380.f2, "g_380.f2", print_hash_value);
    transparent_crc(g_380.f3, "g_380.f3", print_hash_value);
    transparent_crc(g_414, "g_414", print_hash_value);
    platform_main_end(crc32_context ^ 0xFFFFFFFFUL, print_hash_value);
    return 0;
}

/************************ statistics *************************
XXX max struct depth: 2
breakdown:
   depth: 0, occurrence: 95
   depth: 1, occurrence: 5
   depth: 2, occurrence: 5
XXX total union variables: 0

XXX non-zero bitfields defined in structs: 7
XXX zero bitfields defined in structs: 0
XXX const bitfields defined in structs: 1
XXX volatile bitfields defined in structs: 1
XXX structs with bitfields in the program: 16
breakdown:
   indirect level: 0, occurrence: 10
   indirect level: 1, occurrence: 6
XXX full-bitfields structs in the program: 1
breakdown:
   indirect level: 0, occurrence: 1
XXX times a bitfields struct's address is taken: 19
XXX times a bitfields struct on LHS: 1
XXX times a bitfields struct on RHS: 14
XXX times a single bitfield on LHS: 6
XXX times a single bitfield on RHS: 29

XXX max expression depth: 33
breakdown:
   depth: 1, occurrence: 81
   depth: 2, occurrence: 16
   depth: 4, occurrence: 2
   depth: 5, occurrence: 1
   depth: 7, occurrence: 2
   depth: 12, occurrence: 1
   depth: 14, occurrence: 1
   depth: 17, occurrence: 2
   depth: 19, occurrence: 1
   depth: 20, occurrence: 1
   depth: 25, occurrence: 1
   depth: 26, occurrence: 1
   depth: 27, occurrence: 1
   depth: 28, occurrence: 1
   depth: 30, occurrence: 1
   depth: 32, occurrence: 2
   depth: 33, occurrence: 1

XXX total number of pointers: 109

XXX times a variable address is taken: 159
XXX times a pointer is dereferenced on RHS: 23
breakdown:
   depth: 1, occurrence: 23
XXX times a pointer is dereferenced on LHS: 52
breakdown:
   depth: 1, occurrence: 47
   depth: 2, occurrence: 5
XXX times a pointer is compared with null: 9
XXX times a pointer is compared with address of another variable: 3
XXX times a pointer is compared with another pointer: 3
XXX times a pointer is qualified to be dereferenced: 1413

XXX max dereference level: 3
breakdown:
   level: 0, occurrence: 0
   level: 1, occurrence: 164
   level: 2, occurrence: 23
   level: 3, occurrence: 19
XXX number of pointers point to pointers: 24
XXX number of pointers point to scalars: 76
XXX number of pointers point to structs: 9
XXX percent of pointers has null in alias set: 35.8
XXX average alias set size: 1.31

XXX times a non-volatile is read: 237
XXX times a non-volatile is write: 158
XXX times a volatile is read: 18
XXX    times read thru a pointer: 0
XXX times a volatile is write: 7
XXX    times written thru a pointer: 0
XXX times a volatile is available for access: 950
XXX percentage of non-volatile access: 94

XXX forward jumps: 1
XXX backward jumps: 1

XXX stmts: 76
XXX max block depth: 5
breakdown:
   depth: 0, occurrence: 22
   depth: 1, occurrence: 10
   depth: 2, occurrence: 13
   depth: 3, occurrence: 15
   depth: 4, occurrence: 8
   depth: 5, occurrence: 8

XXX percentage a fresh-made variable is used: 18.4
XXX percentage an existing variable is used: 81.6
FYI: the random generator makes assumptions about the integer size. See platform.info for more details.
********************* end of statistics **********************/

