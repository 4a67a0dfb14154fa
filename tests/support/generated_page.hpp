#pragma once

#include <fstream>
#include <iostream>
#include <sstream>

[[noreturn]] inline void give_up(std::string_view reason) {
    std::cerr << reason << '\n';
    std::exit(1);
}

/// The main of a program that writes a page of the manual. Given that file, it checks that the file is current instead.
inline int print_or_compare(std::string_view page, int argc, char** argv) {
    if (argc < 2) return std::cout << page ? 0 : 1;
    std::ostringstream committed;
    committed << std::ifstream(argv[1]).rdbuf();
    if (page == committed.str()) return 0;
    std::cerr << "The page is out of date. Run: " << argv[0] << " > " << argv[1] << '\n';
    return 1;
}
