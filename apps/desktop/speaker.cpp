#include "desktop/speaker.h"

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <dlfcn.h>

namespace aleph::desktop {
namespace {

// 85 ms lie ahead of the ear, which outlasts the wait for a core while all are busy.
constexpr int kBuffers = 8;
constexpr int kBufferSamples = 512;
constexpr std::chrono::milliseconds kPollInterval{8};

void stream(const std::stop_token& stop, sound::Mixer& mixer) {
  ALuint source = 0;
  std::array<ALuint, kBuffers> buffers{};
  alGenSources(1, &source);
  alGenBuffers(kBuffers, buffers.data());
  const auto queue = [&](ALuint buffer) {
    std::array<vec2, kBufferSamples> samples;
    mixer.mix(samples);
    alBufferData(buffer, AL_FORMAT_STEREO_FLOAT32, samples.data(), sizeof samples, sound::kSampleRate);
    alSourceQueueBuffers(source, 1, &buffer);
  };
  const auto ask = [&](ALenum name) {
    ALint value = 0;
    alGetSourcei(source, name, &value);
    return value;
  };
  std::ranges::for_each(buffers, queue);
  for (; !stop.stop_requested(); std::this_thread::sleep_for(kPollInterval)) {
    for (int played = ask(AL_BUFFERS_PROCESSED); played > 0; --played) {
      ALuint buffer = 0;
      alSourceUnqueueBuffers(source, 1, &buffer);
      queue(buffer);
    }
    if (ask(AL_SOURCE_STATE) != AL_PLAYING) alSourcePlay(source);
  }
  alDeleteSources(1, &source);
  alDeleteBuffers(kBuffers, buffers.data());
}

void ignore(const char*, int, const char*, int, const char*, ...) {}

/// Where there is no sound card, ALSA would say so in eight lines. OpenAL opens that library at run time too.
void hushAlsa() {
  void* alsa = dlopen("libasound.so.2", RTLD_NOW);
  if (void* setHandler = alsa != nullptr ? dlsym(alsa, "snd_lib_error_set_handler") : nullptr)
    reinterpret_cast<int (*)(decltype(&ignore))>(setHandler)(ignore);
}

void play(const std::stop_token& stop, sound::Mixer& mixer) {
  hushAlsa();
  ALCdevice* device = alcOpenDevice(nullptr);
  if (device == nullptr) return;
  if (ALCcontext* context = alcCreateContext(device, nullptr)) {
    alcMakeContextCurrent(context);
    stream(stop, mixer);
    alcMakeContextCurrent(nullptr);
    alcDestroyContext(context);
  }
  alcCloseDevice(device);
}

}  // namespace

Speaker::Speaker(sound::Mixer& mixer) : thread_(play, std::ref(mixer)) {}

}  // namespace aleph::desktop
