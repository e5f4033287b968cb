#include "cli/film_writer.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <utility>

#include "core/bytes.h"
#include "core/error.h"
#include "sound/mixer.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.

namespace aleph::cli {

/// No shell comes between, so a file's name stays a name. Its complaints go to standard error.
class FilmWriter::Ffmpeg {
 public:
  explicit Ffmpeg(std::vector<std::string> arguments) {
    std::signal(SIGPIPE, SIG_IGN);
    arguments.insert(arguments.begin(), {"ffmpeg", "-v", "error"});
    std::vector<char*> pointers;
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "cannot start ffmpeg");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[1]);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    const int error = posix_spawnp(&process_, "ffmpeg", &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    input_ = ends[1];
    if (error == 0) return;
    close(input_);
    throw std::runtime_error(
        "a film needs ffmpeg, and there is none on the PATH; install it, or save pictures with --every-frame");
  }

  ~Ffmpeg() { wait(); }
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;

  void feed(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = write(input_, bytes.data(), bytes.size());
      if (written < 0) fail();
      bytes.remove_prefix(written);
    }
  }

  void finish() {
    if (!wait()) fail();
  }

 private:
  [[noreturn]] static void fail() { throw std::runtime_error("ffmpeg failed, so no film was written"); }

  bool wait() {
    if (input_ < 0) return false;
    close(std::exchange(input_, -1));
    int status = 0;
    return waitpid(process_, &status, 0) == process_ && status == 0;
  }

  pid_t process_ = 0;
  int input_ = -1;
};

bool FilmWriter::isFilm(const std::string& path) { return endingOf(path) == ".mp4" || endingOf(path) == ".webm"; }

FilmWriter::FilmWriter(std::string path, int framesASecond) : path_(std::move(path)), framesASecond_(framesASecond) {
  Ffmpeg({"-version"}).finish();
  std::string folder =
      (std::filesystem::absolute(std::filesystem::temp_directory_path()) / "aleph-film-XXXXXX").string();
  if (mkdtemp(folder.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot make " + folder);
  drafts_ = folder;
  sound_.emplace(draft("sound"));
}

FilmWriter::~FilmWriter() {
  encoder_.reset();
  std::error_code ignored;
  remove_all(drafts_, ignored);
}

void FilmWriter::start(const Image& frame) {
  const bool isWebm = ending_ == ".webm";
  // Players want even sides, and take a film's colours for those of HD television.
  const std::string filters = fmt::format("scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709,format={}",
                                          isWebm && !frame.isOpaque() ? "yuva420p" : "yuv420p");
  encoder_ = std::make_unique<Ffmpeg>(std::vector<std::string>{"-f",
                                                               "rawvideo",
                                                               "-pix_fmt",
                                                               "rgba",
                                                               "-s",
                                                               fmt::format("{}x{}", frame.size.x, frame.size.y),
                                                               "-r",
                                                               fmt::to_string(framesASecond_),
                                                               "-i",
                                                               "-",
                                                               "-vf",
                                                               filters,
                                                               "-colorspace",
                                                               "bt709",
                                                               "-color_primaries",
                                                               "bt709",
                                                               "-color_trc",
                                                               "iec61966-2-1",
                                                               "-crf",
                                                               isWebm ? "24" : "17",
                                                               "-b:v",
                                                               "0",
                                                               draft("picture" + ending_)});
}

void FilmWriter::add(const Image& frame, std::span<const vec2> sound) {
  if (!encoder_) start(frame);
  encoder_->feed(bytesOfRange((ending_ == ".webm" ? frame : overWhite(frame)).pixels));
  sound_->write(bytesOfRange(sound));
  isSilent_ = isSilent_ && std::ranges::count(sound, vec2(0)) == std::ssize(sound);
}

void FilmWriter::keep() {
  encoder_->finish();
  sound_->keep();
  std::vector<std::string> arguments{"-i", draft("picture" + ending_)};
  if (!isSilent_)
    arguments.insert(arguments.end(),
                     {"-f", "f32le", "-ac", "2", "-ar", fmt::format("{}", sound::kSampleRate), "-i", draft("sound")});
  if (ending_ == ".mp4") arguments.insert(arguments.end(), {"-movflags", "+faststart"});
  arguments.insert(arguments.end(), {"-c:v", "copy", draft("film" + ending_)});
  Ffmpeg(arguments).finish();

  OutputFile file(path_);
  std::ifstream film(draft("film" + ending_), std::ios::binary);
  for (std::string piece(size_t{1} << 20, '\0'); film.read(piece.data(), std::ssize(piece)).gcount() > 0;)
    file.write(std::string_view(piece).substr(0, film.gcount()));
  file.keep();
}

}  // namespace aleph::cli
