// Opens the file "held" as the diagnosis does, while a writer has it, and prints what a child process would get.
#include <preflight/cpython/embed/file.hpp>

#include <windows.h>

int main() {
    CreateFileW(L"held", GENERIC_WRITE, FILE_SHARE_READ, nullptr, CREATE_ALWAYS, 0, nullptr);
    std::FILE* file = preflight::detail::open_for_reading("held");
    DWORD flags = 0;
    if (file == nullptr || !GetHandleInformation(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file))), &flags))
        return 1;
    std::puts((flags & HANDLE_FLAG_INHERIT) != 0 ? "inherited" : "private");
}
