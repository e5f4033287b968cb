#include <gmock/gmock.h>

#include "core/files.h"
#include "core/text.h"
#include "support/window.h"

namespace aleph::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// A checkout on a machine with no package manager, and a stand-in for micromamba's releases.
class FirstRun : public testing::Test {
 protected:
  void SetUp() override {
    fs::create_directories(checkout_ / "scripts");
    fs::create_directories(checkout_ / "bin");
    fs::copy(ALEPH_SOURCE "/scripts/environment.sh", checkout_ / "scripts");
    fs::copy(ALEPH_SOURCE "/environment.yml", checkout_.path());
    const char* link = R"sh(for name; do ln -s "$(command -v "$name")" "$0"; done)sh";
    Process({"sh", "-c", link, checkout_ / "bin", "bash", "chmod", "cmp", "cp", "curl", "dirname", "mkdir", "mv", "rm",
             "uname"})
        .wait();
    ASSERT_TRUE(eventually([&] { return server_.output().out.ends_with('\n'); }));
  }

  Outcome setUpFrom(const std::string& path) {
    const std::string releases = "http://127.0.0.1:" + std::string(trim(server_.output().out)) + path;
    return Process({"env", "-i", "PATH=" + checkout_ / "bin", "ALEPH_MICROMAMBA_RELEASES=" + releases, "bash", "-ec",
                    "source \"$0\"; use_environment", checkout_ / "scripts/environment.sh"})
        .wait();
  }

  TemporaryFolder checkout_;
  Process server_{{"node", ALEPH_SOURCE "/tests/web/support/releases.ts"}};
};

TEST_F(FirstRun, FetchesMicromambaOnceAndSaysSo) {
  const Outcome outcome = setUpFrom("/releases");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.error, HasSubstr("fetching http://127.0.0.1"));
  EXPECT_THAT(readFile(checkout_ / ".env/native/asked", 4096), HasSubstr("environment.yml"));
  EXPECT_EQ(setUpFrom("/releases").error, "");
}

TEST_F(FirstRun, SaysWhatToInstallWhenThatFails) {
  const Outcome outcome = setUpFrom("/gone");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.error, HasSubstr("Install micromamba, mamba or conda"));
  EXPECT_TRUE(fs::is_empty(checkout_ / ".env"));
}

}  // namespace
}  // namespace aleph::test
