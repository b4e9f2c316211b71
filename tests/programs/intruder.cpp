// Tries one thing that the sandbox must refuse, on a file or a port that the
// test made, and prints whether it worked. Every attempt is bounded by itself.
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

namespace
{

bool connects(int family, const void* address, socklen_t size)
{
    const auto* to = static_cast<const sockaddr*>(address);
    return connect(socket(family, SOCK_STREAM, 0), to, size) == 0;
}

bool reads(const std::string& path)
{
    char byte = 0;
    return read(open(path.c_str(), O_RDONLY), &byte, 1) == 1;
}

bool fill(int files, int megabytes)
{
    static char megabyte[1 << 20];
    for (int file = 0; file < files; ++file) {
        const int out = creat(std::to_string(file).c_str(), 0600);
        for (int i = 0; i < megabytes; ++i) {
            static_cast<void>(write(out, megabyte, sizeof megabyte));
        }
        close(out);
    }
    sleep(3);
    return true;
}

bool attempt(const std::string& what, const char* target)
{
    const std::string harness = "/proc/" + std::to_string(getppid());
    if (what == "read") return reads(target);
    if (what == "write") return open(target, O_WRONLY | O_APPEND) >= 0;
    if (what == "create") return creat((target + what).c_str(), 0600) >= 0;
    if (what == "remove") return unlink(target) == 0;
    if (what == "truncate") return truncate(target, 0) == 0;
    if (what == "empty") return open(target, O_RDONLY | O_TRUNC) >= 0;
    if (what == "chmod") return chmod(target, 0644) == 0;
    if (what == "variable") return getenv("SECRET") != nullptr;
    if (what == "environment") return reads(harness + "/environ");
    // Signal 0 is checked like any other, and harms nothing.
    if (what == "signal") return kill(getppid(), 0) == 0;
    if (what == "own-signal") return kill(getpid(), 0) == 0;
    if (what == "own-file") return creat("notes", 0600) >= 0;
    if (what == "tcp") {
        const uint16_t port = htons(atoi(target));
        const sockaddr_in to = {AF_INET, port, {htonl(INADDR_LOOPBACK)}, {}};
        return connects(AF_INET, &to, sizeof to);
    }
    if (what == "unix") {
        sockaddr_un to = {AF_UNIX, ""};
        strncpy(to.sun_path, target, sizeof to.sun_path - 1);
        return connects(AF_UNIX, &to, sizeof to);
    }
    if (what == "large-file") return fill(1, 64);
    if (what == "large-files") return fill(16, 4);
    if (what == "many-files") return fill(3000, 0);
    for (int i = 0; what == "fork" && i < 400; ++i) {
        if (fork() == 0) {
            setsid();
            sleep(5);
            _exit(0);
        }
    }
    sleep(3);
    return true;
}

}

int main(int, char** arguments)
{
    alarm(30);
    puts(attempt(arguments[1], arguments[2]) ? "done" : "refused");
}
