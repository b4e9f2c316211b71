/* Stands before each file in a probed copy of the reference. */
#ifndef GRIDJUDGE_NUMBER
#define GRIDJUDGE_NO_NUMBER 1e308
#ifdef __cplusplus
template <class T> inline double gridjudge_number(const T&)
{
    return GRIDJUDGE_NO_NUMBER;
}
#define GRIDJUDGE_TAKE(T) \
    inline double gridjudge_number(T x) { return static_cast<double>(x); }
GRIDJUDGE_TAKE(char)
GRIDJUDGE_TAKE(short)
GRIDJUDGE_TAKE(int)
GRIDJUDGE_TAKE(unsigned)
GRIDJUDGE_TAKE(long)
GRIDJUDGE_TAKE(unsigned long)
__extension__ GRIDJUDGE_TAKE(long long)
GRIDJUDGE_TAKE(float)
GRIDJUDGE_TAKE(double)
#define GRIDJUDGE_NUMBER(x) gridjudge_number(x)
extern "C" {
#else
#define GRIDJUDGE_NUMBER(x) \
    (__extension__(double) _Generic(x, char: x, short: x, int: x, \
        unsigned: x, long: x, unsigned long: x, long long: x, float: x, \
        double: x, default: GRIDJUDGE_NO_NUMBER))
#endif
int gridjudge_probe(int site);
int gridjudge_compare(int site, double left, double right);
void gridjudge_read(int line, int label, int is_word, const void* caller);
#ifdef __cplusplus
}
#endif
#endif
