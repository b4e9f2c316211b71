// A two-question dialogue that misbehaves as its argument says. Every mode is
// bounded by itself, in case the harness fails to stop it.
#include <poll.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <string>
#include <thread>

namespace
{

std::string mode;

bool is(const char* part)
{
    return ("+" + mode + "+").find("+" + std::string(part) + "+") != mode.npos;
}

void say(const std::string& text)
{
    for (char character : text) {
        if (character == '\n' && is("crlf")) {
            putchar('\r');
        }
        putchar(character);
    }
    if (!is("unflushed")) {
        fflush(stdout);
    }
}

void await_input()
{
    if (is("poll")) {
        pollfd input = {0, POLLIN, 0};
        poll(&input, 1, -1);
    } else if (is("select")) {
        fd_set input;
        FD_ZERO(&input);
        FD_SET(0, &input);
        select(1, &input, nullptr, nullptr, nullptr);
    } else if (is("epoll")) {
        epoll_event event = {EPOLLIN, {}};
        const int epoll = epoll_create1(0);
        epoll_ctl(epoll, EPOLL_CTL_ADD, 0, &event);
        epoll_wait(epoll, &event, 1, -1);
    } else if (is("busy-poll")) {
        pollfd input = {0, POLLIN, 0};
        while (poll(&input, 1, 0) == 0) {
        }
    }
}

std::string read_line()
{
    await_input();
    if (is("dawdle")) usleep(400000);
    char line[100] = "";
    if (!fgets(line, sizeof line, stdin) && is("abort-at-eof")) {
        abort();
    }
    return std::string(line, strcspn(line, "\n"));
}

void work(double seconds)
{
    const clock_t start = clock();
    while (clock() - start < seconds * CLOCKS_PER_SEC) {
    }
}

void log_id(pid_t id)
{
    if (FILE* log = fopen(getenv("ODD_LOG"), "a")) {
        fprintf(log, "%d\n", id);
        fclose(log);
    }
}

// The grandchild has a session of its own, and keeps the pipes open.
void leave_child()
{
    int ready[2] = {};
    if (pipe(ready) == 0 && fork() == 0) {
        setsid();
        if (fork() == 0) {
            log_id(getpid());
            close(ready[1]);
            sleep(30);
        }
        _exit(0);
    }
    close(ready[1]);
    char nothing = 0;
    static_cast<void>(read(ready[0], &nothing, 1));
}

void misbehave()
{
    if (is("logged")) log_id(getpid());
    if (is("spin")) work(20);
    if (is("sleep")) sleep(20);
    if (is("segfault")) raise(SIGSEGV);
    if (is("exit")) exit(3);
    if (is("extra-read")) read_line();
    if (is("child")) leave_child();
    if (is("debug")) fputs("debug: here\n", stderr);
    if (is("long-line")) say(std::string(50000, 'x'));
    if (is("garbage")) {
        const char garbage[] = "\x1b[2J\0\xff<b>]]>&\xc2\x9b\nok 9 # TODO\n";
        say(std::string(garbage, sizeof garbage - 1));
    }
    for (int i = 0; is("flood") && i < 1000000; ++i) say("again and again\n");
    for (int i = 0; is("hog") && i < 2000; ++i) {
        memset(malloc(1 << 20), 1, 1 << 20);
    }
}

void converse()
{
    if (is("slow-start")) usleep(300000);
    if (is("slow-work")) work(0.3);
    say(is("no-space") ? "Name?" : "Name? ");
    const std::string name = read_line();
    if (is("stderr")) {
        fprintf(stderr, "Hello, %s!\n", name.c_str());
    } else {
        say((is("misspelt") ? "Helo, " : "Hello, ") + name + "!\n");
    }
    misbehave();
    say("Age? ");
    read_line();
    if (is("late-read")) read_line();
    if (is("unflushed-end")) mode += "+unflushed";
    say("Bye.\n");
    if (is("key-prompt")) say("Press Enter to exit...");
    if (is("key") || is("key-prompt")) read_line();
    if (is("word")) static_cast<void>(scanf("%*s"));
    if (is("again")) {
        say("Name? ");
        read_line();
    }
    if (is("abort-at-end")) abort();
}

}

int main(int, char** arguments)
{
    alarm(40);
    mode = arguments[1];
    static char buffer[4096];
    if (is("block-buffered")) setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    // Unbuffered, so that what is typed ahead stays where poll sees it.
    setvbuf(stdin, nullptr, _IONBF, 0);
    if (is("thread")) {
        std::thread(converse).join();
    } else {
        converse();
    }
    return is("status") ? 7 : 0;
}
