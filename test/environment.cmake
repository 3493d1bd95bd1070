# CTest reads this, and every test inherits it. The pictures are small, so lavapipe would spend longer
# optimising shaders than running them. With one setting the tests also share its cache.
set(ENV{GALLIVM_PERF} nopt)
