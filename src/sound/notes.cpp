#include "sound/notes.h"

namespace aleph::sound {
namespace {

/// Within so many octaves of a pitch.
float near(Random& random, float pitch, float octaves) { return pitch * std::exp2(random.between(-octaves, octaves)); }

/// Many small knocks over a time, as of pebbles or of snow that gives way.
void addGrains(Notes& notes, Random& random, int count, float seconds, Note grain) {
  for (int index = 0; index < count; ++index) {
    Note& note = notes.emplace_back(grain);
    note.start += seconds * square(random.unit());
    note.pitch = near(random, grain.pitch, 0.7f);
    note.gain *= random.between(0.3f, 1);
  }
}

Notes step(Event event, Random& random) {
  const float tone = near(random, 1, 0.15f);
  Notes notes{{0, 0.006f, 0.025f, 90 * tone, 0.7f, 1.2f, 0.05f}};
  if (event == Event::GrassStep) {
    notes.push_back({0, 0.04f, 0.05f, 2600 * tone, 0.7f, 0.7f, 0.022f});
  } else if (event == Event::GravelStep) {
    addGrains(notes, random, 22, 0.2f, {0, 0.002f, 0.008f, 2300, 1, 2.5f, 0.045f});
  } else if (event == Event::SnowStep) {
    addGrains(notes, random, 18, 0.26f, {0, 0.004f, 0.014f, 800, 1.2f, 4, 0.04f});
  } else if (event == Event::WaterStep) {
    notes.push_back({0, 0.03f, 0.09f, 1300 * tone, 1.6f, 0.8f, 0.04f});
    addGrains(notes, random, 7, 0.35f, {0.05f, 0.003f, 0.014f, 800, 1.6f, 0, 0.016f});
  } else if (event == Event::BoardStep) {
    for (const float pitch : {115.0f, 205.0f, 370.0f})
      notes.push_back({0, 0.003f, 5 / pitch, pitch * tone, 1, 0, 7 / pitch});
    notes.push_back({0, 0.002f, 0.008f, 1100, 1, 1.5f, 0.025f});
  } else {
    for (const float start : {0.0f, 0.07f})
      notes.push_back({start, 0.002f, 0.012f, 1000 * tone, 0.8f, 1.6f, 0.07f - 0.6f * start});
  }
  return notes;
}

Notes door(bool opens, Random& random) {
  Notes notes{{0, 0.002f, 0.01f, near(random, 2100, 0.1f), 1, 7, 0.05f}, {0.06f, 0.002f, 0.014f, 1400, 1, 6, 0.04f}};
  if (!opens) {
    for (const float pitch : {72.0f, 131.0f, 240.0f})
      notes.push_back({0, 0.004f, 5 / pitch, pitch, 0.95f, 0, 8 / pitch});
    return notes;
  }
  // A hinge sticks and slips, faster as the door gathers speed.
  const float pitch = near(random, 620, 0.25f);
  float start = 0.12f;
  for (int slip = 0; slip < 30; ++slip, start += 0.03f - 0.0006f * static_cast<float>(slip)) {
    notes.push_back({start, 0.002f, 0.009f, pitch * (1 + 0.5f * start), 1, 0,
                     0.022f * std::sin(0.1f * static_cast<float>(slip + 1))});
  }
  return notes;
}

/// The hum, the prime, the minor third, the fifth, the nominal and those above it.
Notes bell() {
  constexpr float kPrime = 311;
  constexpr vec3 kPartials[] = {{0.5f, 2.6f, 0.5f}, {0.502f, 2.6f, 0.25f}, {1, 1.6f, 0.6f},      {1.19f, 1.3f, 0.7f},
                                {1.5f, 0.8f, 0.2f}, {2, 0.9f, 1},          {2.99f, 0.45f, 0.4f}, {4.15f, 0.25f, 0.25f}};
  Notes notes{{0, 0.002f, 0.015f, 2400, 1, 2, 0.03f}};
  for (const vec3 partial : kPartials)
    notes.push_back({0, 0.004f, partial.y, kPrime * partial.x, 1, 0, 0.07f * partial.z});
  return notes;
}

Notes thunder(Random& random) {
  const float delay = random.between(0.4f, 2.5f);
  Notes notes{{delay, 0.04f, 0.25f, 520 / (0.6f + delay), 0.4f, 0.8f, 0.2f / (0.6f + delay)}};
  addGrains(notes, random, 8, 3.2f, {delay, 0.18f, 0.55f, 80, 0.7f, 1.1f, 0.13f});
  return notes;
}

Notes page(Random& random) {
  Notes notes{{0, 0.12f, 0.05f, near(random, 2600, 0.2f), 1.5f, 0.9f, 0.022f},
              {0.26f, 0.006f, 0.025f, 700, 0.7f, 0.8f, 0.03f}};
  addGrains(notes, random, 7, 0.22f, {0, 0.002f, 0.006f, 3600, 1, 2, 0.016f});
  return notes;
}

}  // namespace

Notes notesOf(Event event, Random& random) {
  if (event <= Event::WaterStep) return step(event, random);
  if (event <= Event::DoorShuts) return door(event == Event::DoorOpens, random);
  return event == Event::Bell ? bell() : event == Event::Thunder ? thunder(random) : page(random);
}

float carryOf(Event event) { return event == Event::Bell ? 60 : 4; }

// A warbler's falling trill, a tit's two notes, or a blackbird's fluting.
Notes birdsong(Random& random) {
  const uint32_t singer = random.below(3);
  const float key = near(random, singer == 2 ? 2100 : 4200, 0.15f);
  Notes notes;
  float start = 0;
  for (int index = 0, count = (singer == 0 ? 12 : 5) + static_cast<int>(random.below(4)); index < count; ++index) {
    if (singer == 0) {
      notes.push_back(
          {start, 0.012f, 0.012f, key * (1.2f - 0.35f * start), 0.72f, 0, 0.025f * std::min(0.4f + start, 1.0f)});
      start += 0.085f;
    } else if (singer == 1) {
      notes.push_back({start, 0.03f, 0.025f, index % 2 == 0 ? key * 1.15f : key * 0.85f, 0.96f, 0, 0.02f});
      start += index % 2 == 0 ? 0.15f : 0.24f;
    } else {
      const float length = random.between(0.03f, 0.08f), pitch = near(random, key, 0.3f);
      notes.push_back({start, length, length / 2, pitch, near(random, 1, 0.35f), 0, 0.024f});
      start += 2.6f * length + 0.03f;
    }
  }
  return notes;
}

Notes hoot(Random& random) {
  const float key = near(random, 640, 0.08f);
  Notes notes{{0, 0.12f, 0.14f, key, 0.92f, 0, 0.03f}, {2.1f, 0.03f, 0.04f, key * 0.95f, 1, 0, 0.018f}};
  for (int quaver = 0; quaver < 6; ++quaver)
    notes.push_back(
        {2.6f + 0.09f * static_cast<float>(quaver), 0.04f, quaver == 5 ? 0.16f : 0.025f, key, 0.95f, 0, 0.02f});
  return notes;
}

Notes chirp(Random& random) {
  const float key = near(random, 4400, 0.06f);
  Notes notes;
  for (const float start : {0.0f, 0.036f, 0.072f, 0.108f})
    notes.push_back({start, 0.008f, 0.005f, key, 0.98f, 0, 0.007f});
  return notes;
}

// A bubble rings at a pitch set by its size, which rises as it nears the surface (van den Doel 2005).
Notes bubble(Random& random) {
  const float pitch = near(random, 900, 1.1f);
  return {{0, 0.003f, 11 / pitch, pitch, 1.35f, 0, 0.035f * square(random.unit())}};
}

Notes crackle(Random& random) {
  const float pitch = near(random, 2000, 1);
  return {{0, 0.001f, 0.004f, pitch, 1, 1.5f, 0.09f * std::pow(random.unit(), 3.0f)}};
}

Notes dripOnLeaf(Random& random) {
  const float pitch = near(random, 2400, 1);
  return {{0, 0.001f, 0.005f, pitch, 1, 3, 0.04f * square(random.unit())}};
}

Notes dripOnRoof(Random& random) {
  const float pitch = near(random, 420, 0.7f);
  return {{0, 0.002f, 0.012f, pitch, 1, 3, 0.03f * square(random.unit())}};
}

Notes ratchet(Random& random) { return {{0, 0.002f, 0.012f, near(random, 900, 0.2f), 1, 6, 0.018f}}; }

}  // namespace aleph::sound
