// Tells of an exception that leaves a call, by its class and those above that.
#include <cxxabi.h>

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <typeinfo>

#ifndef GRIDJUDGE_RUNTIME
#include "runtime.h"
#endif

namespace
{

std::string own_kind()
{
    const char* mangled = abi::__cxa_current_exception_type()->name();
    char* whole = abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr);
    const std::string name = whole ? whole : mangled;
    std::free(whole);
    const std::string head = name.substr(0, name.find('<'));
    return head.substr(head.rfind(':') + 1);
}

template <class Kind>
std::string if_it_is(const std::exception& error, const char* name)
{
    return dynamic_cast<const Kind*>(&error) ? std::string(",") + name : "";
}

std::string kinds_of(const std::exception& error)
{
#define ALSO(kind) if_it_is<std::kind>(error, #kind)
    return own_kind() + ALSO(invalid_argument) + ALSO(domain_error) +
           ALSO(length_error) + ALSO(out_of_range) + ALSO(logic_error) +
           ALSO(range_error) + ALSO(overflow_error) + ALSO(underflow_error) +
           ALSO(runtime_error) + ",exception";
}

void tell(const std::string& kinds, std::string text)
{
    for (char& letter : text) {
        if (static_cast<unsigned char>(letter) < ' ') letter = ' ';
    }
    gridjudge_fail(("!\t" + kinds + "\t" + text + "\t\t").c_str());
}

}

void gridjudge_guard(gridjudge_thunk thunk, void** const* at)
{
    try {
        thunk(at);
    } catch (const std::exception& error) {
        tell(kinds_of(error), error.what());
    } catch (...) {
        tell(own_kind(), "");
    }
}
