#pragma once

#include <mutex>

#include "scenery/layout/fields.h"

namespace aleph::scenery {

/// All that people have made in one square of the map. Each part is worked out when it is first asked for, on any
/// thread.
class Parish {
 public:
  Parish(land::Land land, ParishCoord coord) : land_(std::move(land)), coord_(coord) {}

  ParishCoord coord() const { return coord_; }
  /// Both are null where nobody lives.
  const Site* site() const;
  const Village* village() const;
  const std::vector<Parcel>& parcels() const;
  /// `parishAt` gives a neighbour, of which only the site is asked.
  const Works& roads(const std::function<std::shared_ptr<const Parish>(ParishCoord)>& parishAt) const;

 private:
  template <typename Value>
  class Lazy {
   public:
    const Value& get(const auto& make) const {
      std::call_once(made_, [&] { value_ = make(); });
      return value_;
    }

   private:
    mutable std::once_flag made_;
    mutable Value value_;
  };

  land::Land land_;
  ParishCoord coord_;
  Lazy<std::optional<Site>> site_;
  Lazy<Village> village_;
  Lazy<std::vector<Parcel>> parcels_;
  Lazy<Works> roads_;
};

}  // namespace aleph::scenery
