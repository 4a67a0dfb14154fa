#pragma once

#include <preflight/core/format.hpp>

#include <cstdlib>

#if !defined(_WIN32)
#include <sys/ioctl.h>
#endif

// Fitting text to a terminal.
namespace preflight {

/// COLUMNS, or else the width of the terminal on standard output, or else 80. It is 80 while compiling.
constexpr std::size_t terminal_width() noexcept {
    if (std::is_constant_evaluated()) return 80;
    const char* columns = std::getenv("COLUMNS");
    if (integer width; columns != nullptr && parse_integer(columns, width) && 0 < width && width < 10000)
        return static_cast<std::size_t>(width.magnitude);
#if !defined(_WIN32)
    if (winsize size{}; ioctl(1, TIOCGWINSZ, &size) == 0 && size.ws_col != 0) return size.ws_col;
#endif
    return 80;
}

namespace detail {

constexpr std::size_t count_characters(std::string_view utf8) noexcept {
    std::size_t count = 0;
    for (const char byte : utf8) count += (static_cast<unsigned char>(byte) & 0xC0U) == 0x80 ? 0 : 1;
    return count;
}

/// Pads the last line of `page` to `column`.
constexpr void pad_to(text& page, std::size_t column) noexcept {
    for (std::size_t at = count_characters(rest_from(page, find_last(page, '\n') + 1)); at < column; ++at) page += ' ';
}

/// Adds a paragraph that starts at column `indent` of the last line and of every later one.
constexpr void add_wrapped(text& page, std::string_view paragraph, std::size_t indent, std::size_t width) noexcept {
    for (pieces line(paragraph, '\n'); line.next(); page += '\n') {
        std::size_t column = 0;
        for (pieces word(*line, ' '); word.next();) {
            if ((*word).empty()) continue;
            const text safe = printable(*word);
            const std::size_t size = count_characters(safe);
            if (column != 0 && indent + column + 1 + size > width) {
                page += '\n';
                column = 0;
            }
            if (column == 0)
                pad_to(page, indent);
            else
                page += ' ';
            page += safe;
            column += size + (column == 0 ? 0 : 1);
        }
    }
}

} // namespace detail
} // namespace preflight
