"""The C compilers' flags, for an install, for the wheels and for the browser."""

# For GCC, Clang and Zig. Answers must have the same bits everywhere, so every operation rounds by itself. These come
# after the user's CFLAGS and overrule them. The order matters: -fno-fast-math resets the two after it.
COMMON = ["-O2", "-g0", "-fno-fast-math", "-ffp-contract=off", "-fno-math-errno"]
COMMON += ["-w"]  # the C is generated, and the analyses behind its warnings lengthen the install
COMMON += ["-fvisibility=hidden"]  # a call to another module is then as direct as one within a module

NATIVE = [*COMMON, "-fno-tree-slp-vectorize"]  # pairing a point's x and y sends them through memory, which stalls
LTO = ["-flto=auto"]  # setuptools already asks MSVC for the same
X87 = ["-msse2", "-mfpmath=sse"]  # 32-bit x86 otherwise computes with 80 bits
# Unoptimised, because optimising instrumented code takes far longer than it saves in the tests.
SANITIZERS = ["-O0", "-g1", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]
SANITIZERS += ["-fno-wrapv"]  # Python's own flags would hide signed overflow

MSVC = ["/O2", "/fp:precise"]
MSVC_PRELUDE = "#pragma fp_contract(off)\n"  # before Visual Studio 2022, /fp:precise fuses and no flag stops it

# Zig is run without setuptools, which hands the other compilers these from Python's own build.
ZIG = ["-fPIC", "-fno-strict-overflow", "-DNDEBUG"]
ZIG += ["-DCYTHON_SMALL_CODE=__attribute__((cold, minsize))"]  # code that runs once, at import
ZIG_LTO = ["-flto=thin"]

WASM = [
    "--target=wasm32-wasi",
    "-mcpu=mvp+mutable_globals+sign_ext+nontrapping_fptoint+bulk_memory+simd128",
    *COMMON,
    *ZIG,
    *("-fno-unroll-loops", "-fno-vectorize", "-fno-slp-vectorize"),  # for size; the hot loops have vector code already
    # The stable ABI lets one binary serve several versions of Pyodide.
    "-DPy_LIMITED_API=0x030B0000",
    "-DCYTHON_LIMITED_API=1",
    "-DCYTHON_COMPRESS_STRINGS=0",  # the wheel compresses them anyway
]
WASM_LINK = ["-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic"]
WASM_LINK += ["--strip-all", "--compress-relocations"]
