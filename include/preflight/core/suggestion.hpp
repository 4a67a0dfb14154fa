#pragma once

#include <preflight/core/format.hpp>

namespace preflight {

/// Finds the name that a misspelt one was meant to be. Show it every candidate, then ask for the sentence.
class suggestion {
public:
    constexpr explicit suggestion(std::string_view written) noexcept
        : written_(written), distance_(written.size() / 3 + 2) {}

    PREFLIGHT_COLD constexpr void consider(std::string_view candidate) noexcept {
        if (written_.size() > longest || candidate.size() > longest) return;
        const std::size_t gap = written_.size() > candidate.size() ? written_.size() - candidate.size()
                                                                   : candidate.size() - written_.size();
        std::size_t distance = gap < distance_ ? edits(candidate) : gap;
        if (distance >= distance_ && best_.empty() && written_.size() > 3 && contains(candidate, written_))
            distance = distance_ - 1;
        if (distance >= distance_ || distance >= candidate.size()) return;
        distance_ = distance;
        best_ = candidate;
    }

    /// " Did you mean x?", or nothing.
    [[nodiscard]] PREFLIGHT_COLD constexpr text sentence() const noexcept {
        if (best_.empty()) return {};
        return format(" Did you mean {}?", {best_});
    }
    [[nodiscard]] constexpr bool is_close() const noexcept { return !best_.empty() && distance_ <= 2; }

private:
    static constexpr std::size_t longest = 63;

    /// Levenshtein distance, ignoring case. It gives up once it cannot beat the best so far.
    [[nodiscard]] constexpr std::size_t edits(std::string_view candidate) const noexcept {
        const std::size_t width = candidate.size();
        char lowered[longest + 1]{};
        std::size_t row[longest + 1]{};
        for (std::size_t j = 0; j < width; ++j) {
            lowered[j] = to_lower(candidate[j]);
            row[j + 1] = j + 1;
        }
        for (const char written : written_) {
            const char letter = to_lower(written);
            std::size_t diagonal = row[0]++;
            std::size_t least = row[0];
            for (std::size_t j = 0; j < width; ++j) {
                const std::size_t replaced = diagonal + (letter == lowered[j] ? 0 : 1);
                const std::size_t inserted = (row[j] < row[j + 1] ? row[j] : row[j + 1]) + 1;
                diagonal = row[j + 1];
                row[j + 1] = replaced < inserted ? replaced : inserted;
                least = row[j + 1] < least ? row[j + 1] : least;
            }
            if (least >= distance_) return least;
        }
        return row[width];
    }

    std::string_view written_;
    std::string_view best_;
    std::size_t distance_;
};

} // namespace preflight
