// Linked into sanitizer builds. The search for leaks takes almost half of a
// short game, and can find none if all that was allocated has been freed.
#if defined(__linux__) && __has_include(<stdio_ext.h>)
#include <stdio.h>
#include <stdio_ext.h>

extern "C" size_t __sanitizer_get_current_allocated_bytes();

namespace
{

size_t at_start = 0;

// Before any constructor of the program's own.
__attribute__((constructor(101))) void take_note()
{
    at_start = __sanitizer_get_current_allocated_bytes();
}

}

// The buffers of the standard streams are never freed. Only an exact match
// counts, so anything unusual is searched. A program's own hook wins.
extern "C" __attribute__((weak)) int __lsan_is_turned_off()
{
    const size_t buffers = __fbufsize(stdin) + __fbufsize(stdout);
    return __sanitizer_get_current_allocated_bytes() == at_start + buffers;
}
#endif
