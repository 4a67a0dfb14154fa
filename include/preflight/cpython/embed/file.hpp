#pragma once

#include <preflight/cpython/embed/system/posix.hpp>
#include <preflight/cpython/embed/system/windows.hpp>

namespace preflight::cpython::detail {

/// The first name in a directory that is not hidden, and begins and ends as given.
PREFLIGHT_COLD inline text find_entry(const text& directory, std::string_view beginning,
                                      std::string_view end) noexcept {
    for (const text& name : system::names_in(directory))
        if (name[0] != '.' && starts_with(name, beginning) && ends_with(name, end)) return name;
    return {};
}

/// A regular file, open for reading. Anything else is left unopened, since a pipe could block.
class file {
public:
    PREFLIGHT_COLD explicit file(const text& path) noexcept : status_(system::kind(path)) {
        if (status_ != finding::found && status_ != finding::executable) return;
        stream_ = preflight::detail::open_for_reading(path);
        status_ = stream_ == nullptr ? system::last_failure() : finding::found;
    }
    file(const file&) = delete;
    file& operator=(const file&) = delete;
    ~file() {
        if (stream_ != nullptr) std::fclose(stream_);
    }

    /// `unknown` once a read has failed.
    [[nodiscard]] finding status() const noexcept {
        return stream_ != nullptr && std::ferror(stream_) != 0 ? finding::unknown : status_;
    }

    [[nodiscard]] std::size_t size() const noexcept {
        const std::int64_t end = stream_ == nullptr ? 0 : system::seek(stream_, 0, SEEK_END);
        return end < 0 ? 0 : static_cast<std::size_t>(end);
    }

    [[nodiscard]] PREFLIGHT_COLD text read(std::size_t offset, std::size_t most) const noexcept {
        text bytes;
        if (stream_ == nullptr || system::seek(stream_, static_cast<std::int64_t>(offset), SEEK_SET) < 0) return bytes;
        char block[8192];
        for (std::size_t count = 1; count != 0 && most != 0; most -= count) {
            count = std::fread(block, 1, most < sizeof block ? most : sizeof block, stream_);
            bytes += {block, count};
        }
        return bytes;
    }

private:
    std::FILE* stream_ = nullptr;
    finding status_;
};

} // namespace preflight::cpython::detail
