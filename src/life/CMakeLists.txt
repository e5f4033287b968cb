aleph_library(life fmt::fmt glm::glm-header-only) # Only the precompiled header needs those.
