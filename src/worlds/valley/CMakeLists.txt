aleph_library(valley aleph_app aleph_babel)
