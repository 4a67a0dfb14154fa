#pragma once

#include <preflight/read/windows.hpp>

namespace preflight {

/// A command line, program name first. As a layer of `load` it sets fields from their flags.
class arguments {
public:
    /// Refers to the arguments of `main`, which outlive any reader. On Windows it holds them, as UTF-8.
    constexpr arguments(int count, const char* const* words) noexcept
        : borrowed_{words, count > 0 && words != nullptr ? static_cast<std::size_t>(count) : 0} {
#if defined(_WIN32)
        if (std::is_constant_evaluated()) return;
        owned_ = to_list();
        borrowed_ = {};
        detail::recover_arguments(owned_);
#endif
    }
#if defined(_WIN32)
    /// The arguments of `wmain`. A template, so that a null pointer means those of `main`.
    template <std::same_as<wchar_t> Letter>
    arguments(int count, const Letter* const* words) noexcept {
        for (int i = 0; words != nullptr && i < count; ++i) owned_.push_back(detail::narrow(words[i]));
    }
#endif
    constexpr arguments(std::initializer_list<std::string_view> words) noexcept {
        for (const std::string_view word : words) owned_.push_back(word);
    }
    constexpr explicit arguments(list<text> words) noexcept : owned_(std::move(words)) {}

    [[nodiscard]] constexpr std::size_t size() const noexcept { return borrowed_.count + owned_.size(); }
    constexpr std::string_view operator[](std::size_t index) const noexcept {
        return borrowed_.count != 0 ? std::string_view(borrowed_[index]) : owned_[index].view();
    }

    [[nodiscard]] constexpr list<text> to_list() const noexcept {
        list<text> words;
        words.reserve(size());
        for (std::size_t i = 0; i < size(); ++i) words.emplace_back() += (*this)[i];
        return words;
    }

private:
    rows<const char*> borrowed_;
    list<text> owned_;
};

} // namespace preflight
