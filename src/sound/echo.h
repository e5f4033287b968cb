#pragma once

#include <vector>

#include "sound/voice.h"

namespace aleph::sound {

/// A room's reverberation, by a feedback delay network (Jot and Chaigne 1991).
class Echo {
 public:
  /// Adds its own to a block. `seconds` is the time that it takes to fall by 60 dB.
  void addTo(Block& block, float seconds);

 private:
  struct Line {
    std::vector<float> samples;
    size_t next = 0;
    float dulled = 0;
  };

  /// Their lengths are primes, from 23 to 67 ms.
  std::array<Line, 8> lines_{{{std::vector<float>(1109)},
                              {std::vector<float>(1361)},
                              {std::vector<float>(1613)},
                              {std::vector<float>(1901)},
                              {std::vector<float>(2203)},
                              {std::vector<float>(2531)},
                              {std::vector<float>(2857)},
                              {std::vector<float>(3217)}}};
  float share_ = 0;
  float seconds_ = 1;
};

}  // namespace aleph::sound
