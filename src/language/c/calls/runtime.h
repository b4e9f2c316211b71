/* What the code that is made for one assignment may use of runtime.c. */
#ifndef GRIDJUDGE_RUNTIME
#define GRIDJUDGE_RUNTIME
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* It is given the places of some slots, each of which holds an address. */
typedef void (*gridjudge_thunk)(void** const* at);
extern const gridjudge_thunk gridjudge_thunks[];
/* Runs one, and tells of any exception. */
void gridjudge_guard(gridjudge_thunk thunk, void** const* at);

long double gridjudge_next(void);
char* gridjudge_next_text(void);
void gridjudge_next_into(char* buffer, size_t size);
void* gridjudge_next_slot(void);
void* gridjudge_element(void** slot, size_t size, int filler);
void* gridjudge_room(void** slot, size_t size);

void gridjudge_emit(const char* text);
void gridjudge_show_number(long double number, size_t size_of_fraction);
void gridjudge_show_text(const char* text, size_t most, char quote);
/* The rest of the statement is then left out. */
void gridjudge_fail(const char* record);

#ifdef __cplusplus
}
#endif
#endif
