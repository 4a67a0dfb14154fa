#pragma once

#include <preflight/cpython/embed/collector_pause.hpp>
#include <preflight/cpython/embed/encodings_finder.hpp>
#include <preflight/cpython/embed/huge_pages.hpp>
#include <preflight/cpython/embed/inspection.hpp>
#include <preflight/cpython/embed/launch.hpp>

// What `fast_start` and `huge_pages` do. Only a host whose settings may have one of them on holds this code.
namespace preflight::cpython::detail {

PREFLIGHT_COLD inline result<> start_main_with_shortcuts(launch& python, const resolution& predicted) noexcept {
    const auto on = [&predicted](field_id id) { return is_on(predicted.values(), id); };
    // A stage that ran between core and main may have changed how Python imports or allocates.
    const bool is_fresh = !python.has_core() && on("_install_importlib");
    const bool is_fast = is_fresh && on("fast_start");
    const bool is_huge = is_fresh && on("huge_pages") && !on("pymalloc_hugepages") && !history.has_run;
    if (!is_fast && !is_huge) return python.start_main(predicted);

    const huge_pages memory(is_huge);
    const collector_pause paused(is_fast, predicted.values());
    if (result<> outcome = python.start_core(); !outcome) return outcome;
    // A Python that is not finalized could call the finder's functions after the host is unloaded.
    const encodings_finder finder(is_fast && !header_target.is_windows() && !on("verbose") && on("finalize"));
    // site runs other people's code, which is to see none of this.
    python.pauses_before_site = python.pauses_before_site || on("site_import");
    return python.start_main(predicted);
}

} // namespace preflight::cpython::detail
