/* Runs one request, as steps.rs has written it. The solution may have its own
   strlen and the like, so this uses none. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#ifndef GRIDJUDGE_RUNTIME
#include "runtime.h"
#endif
#undef main

enum { MOST_SLOTS = 1 << 16, MOST_OPERANDS = 64, JUNK = '#' };
/* Below this much of the stack, nothing of the driver's has been. */
enum { UNTOUCHED = 20 << 10 };

/* All that is made stays within reach, so that it is no leak. */
static void* slots[MOST_SLOTS];
static void* kept;
static char* cursor;
static const char* keyboard;
static int keyboard_size, lines_read, has_failed, was_called;

static char* take(size_t size, int filler)
{
    void** link = (void**)malloc(2 * sizeof *link);
    char* bytes = (char*)malloc(size);
    if (!link || !bytes) abort();
    link[0] = kept;
    link[1] = bytes;
    kept = link;
    while (size > 0) bytes[--size] = (char)filler;
    return bytes;
}

static char* read_request(size_t size)
{
    char* text = take(size + 1, 0);
    size_t done = 0;
    while (done < size) {
        const long more = (long)read(0, text + done, size - done);
        if (more <= 0) exit(0);
        done += (size_t)more;
    }
    return text;
}

static void skip_line(void)
{
    while (*cursor && *cursor++ != '\n') continue;
}

long double gridjudge_next(void)
{
    return strtold(cursor, &cursor);
}

static size_t next_count(void)
{
    return (size_t)strtol(cursor, &cursor, 10);
}

/* A text is its length, and then its bytes as numbers. */
void gridjudge_next_into(char* buffer, size_t size)
{
    const size_t length = next_count();
    size_t at;
    for (at = 0; at < length; ++at) {
        const char byte = (char)next_count();
        if (at < size) buffer[at] = byte;
    }
}

char* gridjudge_next_text(void)
{
    char* const start = cursor;
    const long length = strtol(cursor, &cursor, 10);
    char* text;
    if (length < 0) return NULL;
    text = take((size_t)length + 1, 0);
    cursor = start;
    gridjudge_next_into(text, (size_t)length);
    return text;
}

void* gridjudge_next_slot(void)
{
    return slots[next_count()];
}

void* gridjudge_element(void** slot, size_t size, int filler)
{
    const size_t count = next_count();
    if (!*slot) *slot = take(count * size, filler);
    return (char*)*slot + next_count() * size;
}

void* gridjudge_room(void** slot, size_t size)
{
    return *slot = take(size, JUNK);
}

void gridjudge_emit(const char* text)
{
    if (text) fputs(text, stdout);
}

/* A fraction gets the fewest digits that tell it from its neighbours. */
void gridjudge_show_number(long double number, size_t size_of_fraction)
{
    char text[64];
    int digits, has_point = 0;
    if (!size_of_fraction) {
        printf("%.0Lf", number);
        return;
    }
    for (digits = size_of_fraction == sizeof(float) ? 6 : 15;; ++digits) {
        snprintf(text, sizeof text, "%.*g", digits, (double)number);
        if (digits == 17 || strtod(text, NULL) == (double)number) break;
        if (size_of_fraction == sizeof(float)
            && (float)strtod(text, NULL) == (float)number) break;
    }
    for (digits = 0; text[digits]; ++digits) {
        has_point |= text[digits] == '.' || text[digits] > '9';
    }
    printf("%s%s", text, has_point ? "" : ".0");
}

void gridjudge_show_text(const char* text, size_t most, char quote)
{
    if (!text) {
        gridjudge_emit("NULL");
        return;
    }
    putchar(quote);
    for (; most > 0 && (*text || quote == '\''); --most, ++text) {
        const unsigned char byte = (unsigned char)*text;
        if (byte == '\n' || byte == '\t') {
            gridjudge_emit(byte == '\n' ? "\\n" : "\\t");
        } else if (byte < ' ' || (byte > '~' && quote == '\'')) {
            printf("\\%03o", byte);
        } else {
            if (*text == quote || *text == '\\') putchar('\\');
            putchar(byte);
        }
    }
    putchar(quote);
}

void gridjudge_fail(const char* record)
{
    printf("\036%s\n", record);
    has_failed = 1;
}

/* With no buffer, what is left in the pipe shows how much has been read. */
static void open_keyboard(void)
{
    size_t lines = next_count();
    int ends[2];
    skip_line();
    keyboard = cursor;
    while (lines-- > 0) skip_line();
    keyboard_size = (int)(cursor - keyboard);
    if (pipe(ends) || write(ends[1], keyboard, (size_t)keyboard_size) < 0) {
        abort();
    }
    close(ends[1]);
    dup2(ends[0], 0);
    close(ends[0]);
    setvbuf(stdin, NULL, _IONBF, 0);
}

static void end_statement(void)
{
    int left = 0, begun = 0, at;
    ioctl(0, FIONREAD, &left);
    for (at = 0; at < keyboard_size - left; ++at) {
        begun += at == 0 || keyboard[at - 1] == '\n';
    }
    printf("\036<\t%d\n%s\036.\n", begun - lines_read,
           feof(stdin) ? "\036?\n" : "");
    clearerr(stdin);
    lines_read = begun;
}

/* A variable with no value then finds what the stack was filled with. */
static void run_deeper(gridjudge_thunk thunk, void** const* at)
{
    volatile char gap[UNTOUCHED];
    gap[0] = 0;
    gridjudge_guard(thunk, at);
    (void)gap[0];
}

static void run_thunk(int is_call)
{
    void** at[MOST_OPERANDS];
    const gridjudge_thunk thunk = gridjudge_thunks[next_count()];
    const size_t count = next_count();
    size_t nth;
    for (nth = 0; nth < count; ++nth) at[nth] = &slots[next_count()];
    if (is_call) {
        fflush(stdout);
        run_deeper(thunk, at);
    } else {
        gridjudge_guard(thunk, at);
    }
}

static void run_on_slot(char sign)
{
    void** const slot = &slots[next_count()];
    const size_t first = next_count();
    if (sign == 'a') {
        *(void**)gridjudge_room(slot, sizeof(void*)) = slots[first];
    } else if (sign == 'b') {
        *slot = take(first, (int)next_count());
    } else if (sign == 'w') {
        gridjudge_next_into((char*)*slot + first, (size_t)-1);
    } else {
        gridjudge_show_text((char*)*slot + first, next_count(), '"');
    }
}

static void run_step(char sign)
{
    switch (sign) {
    case '>':
        has_failed = was_called = 0;
        gridjudge_emit("\036>\n");
        break;
    case '.':
        end_statement();
        if (next_count() && has_failed) exit(0);
        break;
    case '(':
        was_called = 1;
        break;
    case 'e':
        gridjudge_emit(gridjudge_next_text());
        break;
    case 'c':
    case 't':
        run_thunk(sign == 'c');
        break;
    default:
        run_on_slot(sign);
    }
}

int main(void)
{
    cursor = read_request((size_t)strtol(read_request(10), NULL, 10));
    skip_line();
    open_keyboard();
    while (*cursor) {
        const char when = *cursor++;
        const char sign = *cursor++;
        if (when == '+' || (when == '-' ? !has_failed : was_called)) {
            run_step(sign);
        }
        skip_line();
    }
    return 0;
}
