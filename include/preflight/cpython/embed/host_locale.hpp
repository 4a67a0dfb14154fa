#pragma once

#include <preflight/cpython/embed/file.hpp>

// Pre-initialization may set the locale and the variable LC_CTYPE. Only a host that allows that holds this code.
namespace preflight::cpython::detail {

class locale_keeper {
public:
    virtual void note_start() noexcept = 0;
    /// Puts back what Python set, except where the host has since set something else.
    virtual void restore() const noexcept = 0;
    virtual ~locale_keeper() = default;
};

template <class = void> // so that it is compiled only where it is used
class host_locale final : public locale_keeper {
public:
    static locale_keeper* make() noexcept { return new host_locale; }

    void note_start() noexcept override { started_ = read(); }
    PREFLIGHT_COLD void restore() const noexcept override {
        const list<text> now = read();
        // A host that has set the whole locale may have chosen Python's LC_CTYPE.
        const bool is_hosts = !started_.empty() && now[LC_COLLATE] != started_[LC_COLLATE];
        for (std::size_t i = is_hosts ? categories : 0; i < started_.size(); ++i) {
            if (now[i] != started_[i] || now[i] == original_[i]) continue;
            if (i < categories)
                std::setlocale(static_cast<int>(i), original_[i].c_str());
            else
                system::set_variable("LC_CTYPE", {rest_from(original_[i], 1), !original_[i].empty()});
        }
    }

private:
    static constexpr std::size_t categories = header_target.is_windows() ? 6 : 13; // glibc has the most

    /// The locale of each category, and last the variable, behind "=" if it is set.
    PREFLIGHT_COLD static list<text> read() noexcept {
        list<text> names;
        for (int category = 0; category < static_cast<int>(categories); ++category) {
            const char* name = category == LC_ALL ? nullptr : std::setlocale(category, nullptr);
            names.push_back(name == nullptr ? "" : name);
        }
        list<text> storage;
        const lookup variable = system::variable("LC_CTYPE", storage);
        names.push_back(concat({variable.found ? "=" : "", variable.value}));
        return names;
    }

    list<text> original_ = read();
    list<text> started_;
};

} // namespace preflight::cpython::detail
