#pragma once

#include <preflight/core/name.hpp>
#include <preflight/core/problem.hpp>

// The one place where a computed message stops the build.
namespace preflight {

template <name Message>
inline constexpr bool is_mistake = true;

// Before C++26 a computed string is printed only as a template argument. Clang prints it whole only in a failed
// constraint, which GCC would follow with its mangled form and a second backtrace.
#if defined(__clang__)
template <name Message>
    requires(!is_mistake<Message>)
void configuration_error();
#else
template <name Message>
void configuration_error() {
    static_assert(!is_mistake<Message>, "the configuration has a mistake, which is spelled out above");
}
#endif

namespace detail {

/// Compilers escape quotes and line ends, which makes a sentence hard to read.
constexpr text for_compiler(std::string_view message) noexcept {
    text result;
    for (const char letter : message) result += letter == '"' || letter == '\'' ? '`' : (letter == '\n' ? ' ' : letter);
    return result;
}

// Not constexpr: the compiler comes to it last, so the one error is not followed by others about lost constants.
template <class Message, std::size_t Size>
void stop_the_build() {
#if __cpp_static_assert >= 202306L && defined(__clang__)
    // Newer Clangs offer it before C++26 too, with a warning, and the newest cut a template argument short.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++26-extensions"
    static_assert(Size == 0, for_compiler(Message::words()));
#pragma clang diagnostic pop
#elif __cpp_static_assert >= 202306L
    static_assert(Size == 0, for_compiler(Message::words()));
#else
    configuration_error<name<Size + 1>{for_compiler(Message::words()).view()}>();
#endif
}

template <class Message, std::size_t Size = Message::words().size()>
inline constexpr bool verdict = (static_cast<void>(&stop_the_build<Message, Size>), true);
template <class Message>
inline constexpr bool verdict<Message, 0> = true;

} // namespace detail

/// True, and the build fails in the words of `Message::words()` unless they are empty.
template <class Message>
inline constexpr bool no_mistake = detail::verdict<Message>;

/// The errors among `problems`, as one paragraph.
constexpr text error_paragraph(const list<problem>& problems) noexcept {
    text paragraph;
    for (const problem& each : problems) {
        if (each.severity == severity::error)
            add_to_phrase(paragraph, format("{} [{}]", {each.message, each.rule}), "    ");
    }
    return paragraph;
}

} // namespace preflight
