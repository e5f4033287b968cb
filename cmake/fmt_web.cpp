// The part of fmt that is compiled once. Its header-only mode would compile it in every source that formats.
#include <fmt/format-inl.h>

template fmt::locale_ref::locale_ref(const std::locale&);
template std::locale fmt::locale_ref::get<std::locale>() const;
template auto fmt::detail::thousands_sep_impl<char>(locale_ref) -> thousands_sep_result<char>;
template char fmt::detail::decimal_point_impl<char>(locale_ref);
template auto fmt::detail::dragonbox::to_decimal(float) noexcept -> decimal_fp<float>;
template auto fmt::detail::dragonbox::to_decimal(double) noexcept -> decimal_fp<double>;
