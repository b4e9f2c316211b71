// Preloaded into a program, this starts it on a stack of known bytes. With
// GRIDJUDGE_START="BYTE KILOBYTES" it does so once. With "serve" it forks the
// program for each game first; process/server/mod.rs has the protocol.
//
// Both ways end in the same code, so a program that reads memory that it never
// set finds the same there. Until then, nothing allocates or uses stdio.
#define _GNU_SOURCE
#include <alloca.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#if defined(__x86_64__)
#define BUFFER(context) (context)->uc_mcontext.gregs[REG_RSI]
#define ROOM(context) (context)->uc_mcontext.gregs[REG_RDX]
#define RESULT(context) (context)->uc_mcontext.gregs[REG_RAX]
#define READ_STACK_POINTER "mov %%rsp, %0"
#else
#define BUFFER(context) (context)->uc_mcontext.regs[1]
#define ROOM(context) (context)->uc_mcontext.regs[2]
#define RESULT(context) (context)->uc_mcontext.regs[0]
#define READ_STACK_POINTER "mov %0, sp"
#endif

// High, so that a game's own files get the numbers that they usually do.
enum { REQUESTS = 100, SILENT_TYPIST = 101 };
enum { MOST_ARGUMENTS = 256, LENGTH_DIGITS = 8 };
// More than the environment takes, which differs between the two ways.
enum { STACK_ALIGNMENT = 64 << 10 };

typedef int Main(int, char **, char **);
typedef int Start(Main *, int, char **, void *, void *, void *, void *);

// glibc's own step before a stream's first use.
void _IO_doallocbuf(FILE *stream);

static const char TURN[] = "\0turn";

static char request[1 << 20];
static char *request_end, *next_field;
static char *arguments[MOST_ARGUMENTS + 1];
static char argument_texts[128 << 10];
static int is_served, fill_byte;
static size_t fill_length;
static Main *own_main;
// What the game has not yet read of its present piece of input.
static const char *unread = "";
static int is_input_closed;
static ino_t silent_pipe;

static char *take_field(void)
{
    char *field = next_field;
    next_field += strlen(field) + 1;
    return field;
}

// A game that crashes here is played again on an ordinary start.
_Noreturn static void give_up(void)
{
    __builtin_trap();
}

// Another program would inherit the trap on reads, but not its handler.
static void *unless_served(const char *function)
{
    if (is_served)
        give_up();
    return dlsym(RTLD_NEXT, function);
}

int system(const char *command)
{
    return ((typeof(system) *)unless_served("system"))(command);
}

FILE *popen(const char *command, const char *mode)
{
    return ((typeof(popen) *)unless_served("popen"))(command, mode);
}

static ino_t inode_of_input(void)
{
    struct stat about = {0};
    syscall(SYS_fstat, STDIN_FILENO, &about);
    return about.st_ino;
}

static void take_piece(void)
{
    // The game has closed its input, or opened a file in its place.
    if (inode_of_input() != silent_pipe)
        give_up();
    syscall(SYS_write, STDOUT_FILENO, TURN, sizeof TURN);
    if (next_field == request_end)
        syscall(SYS_exit_group, 0);
    unread = take_field();
    is_input_closed = *unread == '\0';
}

// Stands in for the game's read(0, ...), whichever library makes the call.
static void answer_read(int signal, siginfo_t *about, void *saved)
{
    ucontext_t *context = saved;
    if (ROOM(context) > 0 && *unread == '\0' && !is_input_closed)
        take_piece();
    size_t length = strnlen(unread, ROOM(context));
    memcpy((void *)BUFFER(context), unread, length);
    unread += length;
    RESULT(context) = length;
}

static int trap_reads(void)
{
    // A stack of its own keeps the handler's traces off the game's.
    static char own_stack[256 << 10];
    stack_t stack = {.ss_sp = own_stack, .ss_size = sizeof own_stack};
    struct sigaction action = {
        .sa_sigaction = answer_read, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    enum { LOAD = BPF_LD | BPF_W | BPF_ABS, IS = BPF_JMP | BPF_JEQ | BPF_K };
    struct sock_filter steps[] = {
        BPF_STMT(LOAD, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(IS, SYS_read, 0, 3),
        BPF_STMT(LOAD, offsetof(struct seccomp_data, args)),
        BPF_JUMP(IS, STDIN_FILENO, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    return sigaltstack(&stack, NULL) == 0
        && sigaction(SIGSYS, &action, NULL) == 0
        && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0
        && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

// A game that reads in some other way waits for ever on an empty pipe. It
// never sees a request, or an end of input that is not the game's.
static int move_requests_aside(void)
{
    int ends[2];
    return dup3(STDIN_FILENO, REQUESTS, O_CLOEXEC) >= 0 && pipe(ends) == 0
        && dup2(ends[0], STDIN_FILENO) >= 0
        && dup3(ends[1], SILENT_TYPIST, O_CLOEXEC) >= 0
        && close(ends[0]) == 0 && close(ends[1]) == 0;
}

static void receive(size_t length)
{
    for (size_t got = 0; got < length;) {
        long more = syscall(SYS_read, REQUESTS, request + got, length - got);
        if (more <= 0)
            syscall(SYS_exit_group, 0);
        got += more;
    }
    request[length] = '\0';
    next_field = request;
    request_end = request + length;
}

static void report(int status)
{
    char line[16];
    int length = snprintf(line, sizeof line, "%cend %d", '\0', status);
    syscall(SYS_write, STDERR_FILENO, line, length + 1);
}

// Returns in a new process for each game, and never in the server.
static void serve(void)
{
    for (int status = 0;;) {
        report(WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
        receive(LENGTH_DIGITS);
        receive(atol(request));
        pid_t game = fork();
        if (game == 0)
            return;
        // What one game has left running could disturb the next.
        if (game < 0 || waitpid(game, &status, 0) != game
            || waitpid(-1, NULL, WNOHANG) != -1)
            syscall(SYS_exit_group, 1);
    }
}

// Returns in a new process, with the number of that game's arguments.
static int take_game(void)
{
    if (!move_requests_aside() || !trap_reads())
        syscall(SYS_exit_group, 1);
    silent_pipe = inode_of_input();
    serve();
    return 1 + atoi(take_field());
}

static void read_fill(const char *setting)
{
    char *rest;
    fill_byte = strtol(setting, &rest, 10);
    fill_length = strtol(rest, NULL, 10) << 10;
}

// Gives the arguments the same addresses both ways. A server is never asked
// for more than there is room for.
static char **moved(int count, char **words)
{
    char *next = argument_texts;
    if (count > MOST_ARGUMENTS)
        return words;
    for (int at = 0; at < count; ++at) {
        const char *word = is_served && at > 0 ? take_field() : words[at];
        if (next + strlen(word) >= argument_texts + sizeof argument_texts)
            return words;
        arguments[at] = next;
        next = stpcpy(next, word) + 1;
    }
    return arguments;
}

__attribute__((noinline)) static void fill_depths(size_t length)
{
    char *area = alloca(length);
    memset(area, fill_byte, length);
    __asm__ volatile("" : : "r"(area) : "memory");
}

// An uninitialised variable holds what was on the stack before it. The first
// variables of the next function lie where fill_depths had its own frame, so
// that part is filled without a call.
__attribute__((always_inline)) static inline void fill_stack(size_t length)
{
    enum { OWN_FRAME = 256 };
    errno = 0;
    fill_depths(length);
    volatile char *top;
    __asm__ volatile(READ_STACK_POINTER : "=r"(top));
    for (int below = 1; below <= OWN_FRAME; ++below)
        top[-below] = fill_byte;
}

static int filled_main(int count, char **words, char **environment)
{
    // Done later, this would leave the time and a pipe's number on the stack.
    _IO_doallocbuf(stdin);
    _IO_doallocbuf(stdout);
    fill_stack(fill_length);
    return own_main(count, words, environment);
}

// The C library's functions leave this random word on the stack.
static void fix_canary(void)
{
#if defined(__x86_64__)
    __asm__ volatile("movq %0, %%fs:0x28" : : "r"(0x5a5a5a5a5a5a5a00));
#endif
}

int __libc_start_main(Main *main, int count, char **words, void *init,
                      void *fini, void *loader_fini, void *stack_end)
{
    Start *start = (Start *)dlsym(RTLD_NEXT, "__libc_start_main");
    const char *setting = getenv("GRIDJUDGE_START");
    unsetenv("GRIDJUDGE_START");
    unsetenv("LD_PRELOAD");
    unsetenv("LD_BIND_NOW");
    if (!setting)
        return start(main, count, words, init, fini, loader_fini, stack_end);

    is_served = strcmp(setting, "serve") == 0;
    if (is_served)
        count = take_game();
    read_fill(is_served ? take_field() : setting);
    words = moved(count, words);
    own_main = main;
    char *gap = alloca((uintptr_t)&start % STACK_ALIGNMENT);
    __asm__ volatile("" : : "r"(gap) : "memory");
    fix_canary();
    // For the constructors of global objects, which run before main.
    fill_stack(fill_length < 16384 ? fill_length : 16384);
    return start(filled_main, count, words, init, fini, loader_fini, stack_end);
}
