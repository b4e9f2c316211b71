// Preloaded into a program, this gives it the clock and the seed of its test.
// process/program/pinning.rs says how that clock goes.
#undef _FORTIFY_SOURCE
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <linux/futex.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/random.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

// The C library's function of that name, which is looked up only once.
#define REAL(name) \
    ({ \
        static typeof(name) *found; \
        found ? found : (found = (typeof(name) *)dlsym(RTLD_NEXT, #name)); \
    })

typedef int64_t Nanos;
typedef struct timespec Time;

enum { MICRO = 1000, MILLI = 1000 * MICRO, SECOND = 1000 * MILLI };
enum { STILL_READINGS = 64, LONGEST_STEP = 100 * MILLI };
// Linux gives no process so high a number.
enum { FIRST_UNUSED_PID = 1 << 23 };
// The steady clocks start below this, and the date is far above it. So a
// deadline shows which clock it is from.
static const Nanos LONGEST_UPTIME = 1000000LL * SECOND;
// A wait with no end must not overflow.
static const Nanos LATEST_SECOND = 9000000000LL;

static pthread_once_t once = PTHREAD_ONCE_INIT;
static int is_pinned;
static Nanos start, tick;
static uint64_t seed, draws;
static pid_t first_process;
static Nanos elapsed, last_real;
static long readings;

// These may be started by a script, and are pinned in their own ways.
static int has_own_pinning(const char *name)
{
    return strncmp(name, "python", 6) == 0 || strcmp(name, "java") == 0;
}

static void read_setting(void)
{
    char *setting = getenv("GRIDJUDGE_PINNED");
    if (!setting || has_own_pinning(program_invocation_short_name))
        return;
    start = strtoll(setting, &setting, 10);
    seed = strtoull(setting, &setting, 10);
    tick = strtoll(setting, &setting, 10);
    is_pinned = 1;
}

static int pinned(void)
{
    pthread_once(&once, read_setting);
    return is_pinned;
}

static Nanos nanos_of(const Time *time)
{
    if (time->tv_sec > LATEST_SECOND)
        return LATEST_SECOND * SECOND;
    return (Nanos)time->tv_sec * SECOND + time->tv_nsec;
}

static Time time_of(Nanos nanos)
{
    return (Time){nanos / SECOND, nanos % SECOND};
}

static Nanos real_now(clockid_t clock)
{
    Time now = {0};
    REAL(clock_gettime)(clock, &now);
    return nanos_of(&now);
}

// Threads share the clock without a lock, since a signal handler may read it.
static Nanos so_far(void)
{
    return __atomic_load_n(&elapsed, __ATOMIC_SEQ_CST);
}

static Nanos take_reading(void)
{
    Nanos real = real_now(CLOCK_MONOTONIC);
    Nanos gap = real - __atomic_exchange_n(&last_real, real, __ATOMIC_SEQ_CST);
    if (__atomic_add_fetch(&readings, 1, __ATOMIC_SEQ_CST) > STILL_READINGS) {
        gap = gap < 0 ? 0 : gap > LONGEST_STEP ? LONGEST_STEP : gap;
        return __atomic_add_fetch(&elapsed, gap, __ATOMIC_SEQ_CST);
    }
    return __atomic_fetch_add(&elapsed, tick, __ATOMIC_SEQ_CST);
}

// Waits that overlap in several threads do not add up.
static void note_wait_until(Nanos end)
{
    Nanos now = so_far();
    while (now < end && !__atomic_compare_exchange_n(
               &elapsed, &now, end, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
        continue;
    __atomic_store_n(&readings, 0, __ATOMIC_SEQ_CST);
}

static int is_of_date(clockid_t clock)
{
    return clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE;
}

static int is_steady(clockid_t clock)
{
    return clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_COARSE
        || clock == CLOCK_MONOTONIC_RAW || clock == CLOCK_BOOTTIME;
}

static Nanos origin(int is_date)
{
    return is_date ? start : start % LONGEST_UPTIME;
}

int clock_gettime(clockid_t clock, Time *now)
{
    if (!pinned() || !(is_of_date(clock) || is_steady(clock)))
        return REAL(clock_gettime)(clock, now);
    *now = time_of(origin(is_of_date(clock)) + take_reading());
    return 0;
}

time_t time(time_t *copy)
{
    Time now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    if (copy)
        *copy = now.tv_sec;
    return now.tv_sec;
}

int gettimeofday(struct timeval *now, void *zone)
{
    Time exact = {0};
    int result = REAL(gettimeofday)(now, zone);
    clock_gettime(CLOCK_REALTIME, &exact);
    *now = (struct timeval){exact.tv_sec, exact.tv_nsec / MICRO};
    return result;
}

// A loop may wait on this clock, and then look at the other.
clock_t clock(void)
{
    take_reading();
    return REAL(clock)();
}

// As in system("sleep 1"). A part of a second may be only the machine's load.
int system(const char *command)
{
    Nanos began = real_now(CLOCK_MONOTONIC), before = so_far();
    int status = REAL(system)(command);
    Nanos whole = (real_now(CLOCK_MONOTONIC) - began) / SECOND * SECOND;
    if (whole > 0)
        note_wait_until(before + whole);
    return status;
}

int timespec_get(Time *now, int base)
{
    if (base != TIME_UTC)
        return REAL(timespec_get)(now, base);
    return clock_gettime(CLOCK_REALTIME, now) == 0 ? base : 0;
}

// The kernel knows only the real clocks.
typedef struct {
    Nanos end;
    Time real;
} Deadline;

static Deadline deadline_on(clockid_t clock, const Time *given)
{
    if (!pinned())
        return (Deadline){0, *given};
    Nanos at = nanos_of(given);
    Nanos end = at - origin(at > 100 * LONGEST_UPTIME), left = end - so_far();
    left = left < 0 ? 0 : left > LONGEST_UPTIME ? LONGEST_UPTIME : left;
    return (Deadline){end, time_of(real_now(clock) + left)};
}

// Returns the result of a wait. One that ran to its end moves the clock.
static long waited(long result, int has_run_out, Nanos end)
{
    if (has_run_out)
        note_wait_until(end);
    return result;
}

int clock_nanosleep(clockid_t clock, int flags, const Time *time, Time *left)
{
    Deadline until = {so_far() + nanos_of(time), *time};
    if (flags & TIMER_ABSTIME)
        until = deadline_on(clock, time);
    int error = REAL(clock_nanosleep)(clock, flags, &until.real, left);
    return waited(error, error == 0, until.end);
}

int nanosleep(const Time *length, Time *left)
{
    Nanos end = so_far() + nanos_of(length);
    int result = REAL(nanosleep)(length, left);
    return waited(result, result == 0, end);
}

int thrd_sleep(const Time *length, Time *left)
{
    return nanosleep(length, left);
}

int usleep(useconds_t micros)
{
    Time length = time_of((Nanos)micros * MICRO);
    return nanosleep(&length, NULL);
}

unsigned sleep(unsigned seconds)
{
    Time left = {seconds, 0};
    return nanosleep(&left, &left) == 0 ? 0 : left.tv_sec;
}

int poll(struct pollfd *files, nfds_t count, int millis)
{
    Nanos end = so_far() + (Nanos)millis * MILLI;
    int ready = REAL(poll)(files, count, millis);
    return waited(ready, ready == 0 && millis > 0, end);
}

int epoll_wait(int set, struct epoll_event *events, int most, int millis)
{
    Nanos end = so_far() + (Nanos)millis * MILLI;
    int ready = REAL(epoll_wait)(set, events, most, millis);
    return waited(ready, ready == 0 && millis > 0, end);
}

int select(int count, fd_set *in, fd_set *out, fd_set *failed,
           struct timeval *most)
{
    Nanos length =
        most ? nanos_of(&(Time){most->tv_sec, most->tv_usec * MICRO}) : 0;
    Nanos end = so_far() + length;
    int ready = REAL(select)(count, in, out, failed, most);
    return waited(ready, ready == 0 && length > 0, end);
}

int pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                           clockid_t clock, const Time *time)
{
    Deadline until = deadline_on(clock, time);
    int error =
        REAL(pthread_cond_clockwait)(condition, mutex, clock, &until.real);
    return waited(error, error == ETIMEDOUT, until.end);
}

// A condition keeps its clock to itself, so the deadline has to tell.
int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                           const Time *time)
{
    int is_date = nanos_of(time) > 1000 * LONGEST_UPTIME;
    clockid_t clock = is_date ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    return pthread_cond_clockwait(condition, mutex, clock, time);
}

int pthread_mutex_clocklock(pthread_mutex_t *mutex, clockid_t clock,
                            const Time *time)
{
    Deadline until = deadline_on(clock, time);
    int error = REAL(pthread_mutex_clocklock)(mutex, clock, &until.real);
    return waited(error, error == ETIMEDOUT, until.end);
}

int pthread_mutex_timedlock(pthread_mutex_t *mutex, const Time *time)
{
    return pthread_mutex_clocklock(mutex, CLOCK_REALTIME, time);
}

int sem_clockwait(sem_t *semaphore, clockid_t clock, const Time *time)
{
    Deadline until = deadline_on(clock, time);
    int result = REAL(sem_clockwait)(semaphore, clock, &until.real);
    return waited(result, result != 0 && errno == ETIMEDOUT, until.end);
}

int sem_timedwait(sem_t *semaphore, const Time *time)
{
    return sem_clockwait(semaphore, CLOCK_REALTIME, time);
}

// SplitMix64.
static uint64_t draw(void)
{
    uint64_t nth = __atomic_add_fetch(&draws, 1, __ATOMIC_SEQ_CST);
    uint64_t bits = seed + nth * 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

ssize_t getrandom(void *buffer, size_t length, unsigned flags)
{
    if (!pinned())
        return REAL(getrandom)(buffer, length, flags);
    for (size_t at = 0; at < length; ++at)
        ((unsigned char *)buffer)[at] = draw();
    return length;
}

int getentropy(void *buffer, size_t length)
{
    return getrandom(buffer, length, 0) < 0 ? -1 : 0;
}

uint32_t arc4random(void)
{
    uint32_t number = 0;
    getentropy(&number, sizeof number);
    return number;
}

uint32_t arc4random_uniform(uint32_t limit)
{
    return limit ? arc4random() % limit : 0;
}

// std::random_device asks the processor, in GNU's library, or a file, in
// LLVM's. These are the names of the methods that do.
unsigned gnu_device(void) __asm__("_ZNSt13random_device9_M_getvalEv");
unsigned llvm_device(void) __asm__("_ZNSt3__113random_deviceclEv");

unsigned gnu_device(void)
{
    return arc4random();
}

unsigned llvm_device(void)
{
    return arc4random();
}

// For srand(getpid()). Only the first process to ask gets a made-up number.
static pid_t as_shown(pid_t real)
{
    int is_made_up = pinned() && real == first_process;
    return is_made_up ? (pid_t)(FIRST_UNUSED_PID + seed % MILLI) : real;
}

pid_t getpid(void)
{
    pid_t real = REAL(getpid)();
    if (!first_process)
        first_process = real;
    return as_shown(real);
}

pid_t getppid(void)
{
    return as_shown(REAL(getppid)());
}

int kill(pid_t process, int signal)
{
    int is_first = process == as_shown(first_process);
    return REAL(kill)(is_first ? first_process : process, signal);
}

// The timed waits of std::future come this way.
static long futex_until(const long *words)
{
    int is_date = words[1] & FUTEX_CLOCK_REALTIME;
    Deadline until = deadline_on(is_date ? CLOCK_REALTIME : CLOCK_MONOTONIC,
                                 (const Time *)words[3]);
    long result = REAL(syscall)(SYS_futex, words[0], words[1], words[2],
                                &until.real, words[4], words[5]);
    return waited(result, result != 0 && errno == ETIMEDOUT, until.end);
}

long syscall(long number, ...)
{
    long words[6];
    va_list given;
    va_start(given, number);
    for (int at = 0; at < 6; ++at)
        words[at] = va_arg(given, long);
    va_end(given);
    if (number == SYS_getrandom && pinned())
        return getrandom((void *)words[0], words[1], words[2]);
    if (number == SYS_futex && words[3]
        && (int)(words[1] & FUTEX_CMD_MASK) == FUTEX_WAIT_BITSET)
        return futex_until(words);
    return REAL(syscall)(number, words[0], words[1], words[2], words[3],
                         words[4], words[5]);
}
