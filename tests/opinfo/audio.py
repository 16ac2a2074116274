"""Sound. Record this with a Python that has torchaudio."""

from kit import *

SINGLE, BOTH = [torch.float32], [torch.float32, torch.float32, torch.float64]
MODES = ["constant", "reflect", "replicate", "circular"]

operands(
    sound="x.float()",
    track="sw.pad(plain.float().flatten(), [0, 400]).unsqueeze(0)",
    hann="sw.hannWindow(16)",
    spectra="track.stft(16, 4, 16, hann, true, 'reflect', false, true, true)",
    poles="sw.tensor([1.0, -0.5, 0.25])",
    taps="sw.tensor([0.25, 0.5, 0.25])",
    echo="track.narrow(1, 0, 40)",
    codes="x.long()",
)


def timed(name, args, python=None, function=None):
    """A call for the sweep, whose arguments are spelled alike in both languages unless `python` is given."""
    camel = "".join(word[0].upper() + word[1:] if i else word for i, word in enumerate(name.split("_")))
    return [[f"audio.{camel}({args})", f"torchaudio.{function or 'functional.' + name}({python or args})"]]


def audio(name, draw, match, args, python=None, function=None, **fields):
    op(f"audio.{name}", draw, match, sweep=timed(name, args, python, function) if args else UNTIMED, **fields)


def noise(g, shape, dtype, low=-1, high=1):
    return g.laid_out(shape, lambda sizes: (low + torch.rand(sizes, dtype=torch.float64) * (high - low)).to(dtype))


def wave(g, among=BOTH, least=1, most=3000, lead=None, **bounds):
    """torchaudio takes no empty batch. Its own filter is a loop in Python, which `most` keeps short."""
    lead = g.pick([], [], [1], [2], [3], [2, 1], [2, 2]) if lead is None else lead
    length = least + g.integer(0, min(most, g.budget // math.prod(lead)))
    return noise(g, [*lead, length], g.pick(*among), **bounds)


def on_contiguous(name, x, *args, **kwargs):
    """torchaudio takes a view where it needs a reshape."""
    return callable_of(name)(x.contiguous(), *args, **kwargs)


def with_exact_weights(name, x, *args, **kwargs):
    return on_contiguous(name, x.double(), *args, **kwargs).to(x.dtype)


def draw_resample(g):
    rates = g.pick((44100, 16000), (48000, 16000), (8000, 22050), (2, 3), (1, 4), (g.integer(1, 90), g.integer(1, 90)))
    require(rates[0] != rates[1])
    x = wave(g, most=20000)
    g.within_budget(x.numel() * rates[1] // rates[0])
    keywords = g.some(lowpass_filter_width=g.pick(1, 3, 16), rolloff=g.pick(0.5, 0.85, 1))
    # torchaudio rounds Kaiser's window to float32.
    if x.dtype == torch.float32 and g.chance(0.4):
        keywords |= {"resampling_method": "sinc_interp_kaiser", **g.some(beta=g.pick(2, 8.5))}
    return call(x, *rates, **keywords)


def framing(g):
    n_fft = g.pick(2, 4, 5, 6, 8, 9, 16) if g.budget < 100 else g.pick(7, 64, 254, 255, 262, 400, 512)
    win_length = g.pick(n_fft, n_fft, g.integer(2, n_fft))
    return n_fft, g.integer(max(win_length // 4, 1), win_length + 1), win_length


def draw_spectrogram(g):
    n_fft, hop, win_length = framing(g)
    x = wave(g, least=g.pick(n_fft, n_fft // 2), most=20000)
    window, power = noise(g, [win_length], x.dtype, 0.2, 1), g.pick(None, 1, 2, 2, 3.5)
    keywords = g.some(center=g.chance(), pad_mode=g.pick(*MODES), onesided=g.chance())
    normalized = g.pick(False, True, "window", "frame_length")
    return call(x, g.pick(0, 0, 3), window, n_fft, hop, win_length, power, normalized, **keywords)


def draw_inverse_spectrogram(g):
    n_fft, hop, win_length = framing(g)
    dtype, onesided, frames = g.pick(*BOTH), g.chance(0.8), g.integer(2, 6)
    shape = [*g.pick([], [2], [1, 2]), n_fft // 2 + 1 if onesided else n_fft, frames]
    z = torch.complex(noise(g, shape, dtype), noise(g, shape, dtype))
    window, length = noise(g, [win_length], dtype, 0.5, 1), g.pick(None, g.integer(1, hop * (frames - 1)))
    normalized = g.pick(False, True, "frame_length")
    return call(z, length, g.pick(0, 1), window, n_fft, hop, win_length, normalized, onesided=onesided)


def mel_scale(g):
    return g.some(norm="slaney", mel_scale=g.pick("htk", "slaney"))


def draw_melscale_fbanks(g):
    n_freqs, n_mels = g.integer(3, min(g.budget, 600)), g.integer(1, min(g.budget // 4, 40))
    g.within_budget(n_freqs, n_mels)
    return call(n_freqs, g.pick(0, 20, 1200.5), g.pick(3800, 8000), n_mels, g.pick(8000, 16000, 22051), **mel_scale(g))


def mel_call(g, **keywords):
    n_fft, hop, win_length = framing(g)
    require(n_fft > 5)
    keywords |= mel_scale(g) | dict(n_fft=n_fft, win_length=win_length, n_mels=g.integer(2, max(n_fft // 8, 3)))
    keywords |= g.some(hop_length=hop, sample_rate=g.pick(8000, 22050), f_min=g.pick(50, 300), f_max=3900, pad=2)
    keywords |= g.some(power=1, normalized=True, center=False, pad_mode=g.pick(*MODES))
    keywords |= g.some(window=noise(g, [win_length], torch.float32, 0.2, 1))
    return call(wave(g, SINGLE, least=n_fft, most=20000), **keywords)


def draw_mfcc(g):
    args, keywords = mel_call(g, **g.some(log_mels=True))
    return call(*args, n_mfcc=g.integer(1, keywords["n_mels"]), **keywords)


def draw_amplitude_to_db(g):
    x = wave(g, lead=g.pick([2], [2, 2], [2, 1, 2]), low=-0.5, high=3) ** 5
    return call(x, g.pick(10, 20), g.pick(1e-10, 0.01), g.pick(0, 1.5), g.pick(None, 15, 80))


def draw_sliding_window_cmn(g):
    x = wave(g, [torch.float64], most=9, lead=[*g.pick([], [2], [1, 2]), g.integer(3, min(g.budget // 4, 90))])
    # The variance of a very short window cancels, and that of repeated frames is 0.
    keywords = g.some(cmn_window=g.integer(3, 12), min_cmn_window=g.integer(3, 9), center=True, norm_vars=True)
    require(x.stride(-2) != 0)
    return call(x, **keywords)


def coefficients(g, dtype, *lead):
    """Denominators whose first entry outweighs the rest, which keeps the filter stable."""
    size = g.pick(1, 2, 3, 3, 5, 12)
    a = noise(g, [*lead, size], dtype).clone()
    a[..., 0] = a[..., 1:].abs().sum(-1) * g.pick(1.1, -2) + (size == 1)
    return a, noise(g, [*lead, size], dtype)


def draw_filtered(g, **keywords):
    x = wave(g, most=1100)
    lead = [x.shape[-2]] if x.ndim > 1 and g.chance(0.4) else []
    return call(x, *coefficients(g, x.dtype, *lead), **g.some(clamp=False, **keywords))


def draw_pass(g):
    rate = g.pick(8000, 44100)
    return call(wave(g, most=1100), rate, rate * g.pick(0.05, 0.2, 0.45), *g.pick([], [0.5], [2]))


def draw_loudness(g):
    rate = g.pick(17, 25) if g.budget < 100 else g.pick(1000, 3500)
    x = wave(g, least=round(0.4 * rate), most=1200, lead=g.pick([1], [2], [5], [2, 1]))
    return call(x * torch.linspace(0, 1, x.shape[-1], dtype=x.dtype) ** 4, rate)


def draw_fftconvolve(g):
    x = wave(g, most=20000)
    y = wave(g, [x.dtype], most=g.pick(3, 100, 3000), lead=[g.pick(size, 1) for size in x.shape[:-1]])
    return call(*g.pick((x, y), (y, x)), *g.pick([], ["full"], ["valid"], ["same"]))


def draw_mu_law_encoding(g):
    """In float32, a level that lies on the edge of a code may round either way."""
    return call(wave(g, [torch.float64] if g.budget > 100 else BOTH), g.pick(2, 16, 256))


def draw_mu_law_decoding(g):
    channels = g.pick(2, 16, 256)
    return call(wave(g, low=0, high=channels - 1).round().to(g.pick(torch.int64, torch.uint8, torch.float64)), channels)


SPECTRUM, MEL = "0, hann, 16, 4, 16", "{ nFft: 16, nMels: 4"
audio("resample", draw_resample, SUMMED, "sound, 44100, 16000", "sound.contiguous(), 44100, 16000", samples=16,
      by=with_exact_weights)
audio("spectrogram", draw_spectrogram, SUMMED, f"track, {SPECTRUM}, 2, false", f"track, {SPECTRUM}, 2, False", samples=20)
audio("inverse_spectrogram", draw_inverse_spectrogram, SUMMED, f"spectra, null, {SPECTRUM}, false",
      f"spectra, None, {SPECTRUM}, False", samples=10)
audio("melscale_fbanks", draw_melscale_fbanks, CLOSE, "R, 0, 8000, 40, 16000", within=10)
audio("mel_spectrogram", mel_call, SUMMED, f"track, {MEL} }}", "track", "transforms.MelSpectrogram(n_fft=16, n_mels=4)",
      samples=12)
audio("mfcc", draw_mfcc, SUMMED, f"track, {MEL}, nMfcc: 3 }}", "track",
      "transforms.MFCC(n_mfcc=3, melkwargs=dict(n_fft=16, n_mels=4))", within=5, samples=10)
audio("create_dct", lambda g: call(g.integer(1, 9), g.integer(1, g.budget % 81), g.pick(None, "ortho")), CLOSE,
      "13, C, 'ortho'")
audio("amplitude_to_DB", draw_amplitude_to_db, CLOSE, "sound, 10, 1e-10, 0, 80", within=2)
audio("db_to_amplitude", lambda g: call(wave(g, low=-60, high=30), g.pick(1, 2.5), g.pick(0.5, 1)), CLOSE, "sound, 1, 0.5",
      function="functional.DB_to_amplitude")
audio("compute_deltas", lambda g: call(wave(g), **g.some(win_length=g.integer(3, 9), mode=g.pick(*MODES))), SUMMED,
      "sound", samples=10)
audio("sliding_window_cmn", draw_sliding_window_cmn, SUMMED, "sound", "sound.contiguous()", within=10, samples=10,
      by=on_contiguous)
for name in ("preemphasis", "deemphasis"):
    audio(name, lambda g: call(wave(g, most=1100), *g.pick([], [0.5], [0])), SUMMED, "sound")
audio("lfilter", lambda g: draw_filtered(g, batching=False), SUMMED, "sound, poles, taps", samples=14)
audio("filtfilt", draw_filtered, SUMMED, "sound, poles, taps")
audio("biquad", lambda g: call(wave(g, most=1100), 0.4, -0.7, 1, g.pick(1, 2), -0.9, 0.3), SUMMED,
      "sound, 0.4, 0.2, 0.1, 1, -0.9, 0.3")
for name in ("lowpass_biquad", "highpass_biquad"):
    audio(name, draw_pass, SUMMED, "sound, 16000, 1000")
audio("loudness", draw_loudness, CLOSE, "sound.unsqueeze(1), 8", within=50)
audio("fftconvolve", draw_fftconvolve, SUMMED, "track, echo", samples=10)
audio("mu_law_encoding", draw_mu_law_encoding, EXACT, "sound, 256")
audio("mu_law_decoding", draw_mu_law_decoding, CLOSE, "codes, 256")


def sound(*shape, dtype=torch.float32, seed=0):
    return data(*shape, dtype=dtype, low=-1, high=1, seed=seed)


@cases
def resampling():
    x = sound(2, 500)
    yield close("audio.resample", x, 44100, 16000).within(10)
    yield close("audio.resample", x[0], 16000, 11025, 16, 0.9, "sinc_interp_kaiser").within(10)
    yield close("audio.resample", x[0, :40].half(), 2, 3).by(lambda x, *rates: with_exact_weights("audio.resample", x, *rates))
    yield case("audio.resample", x[:, :9], 8000, 8000)
    yield case("audio.resample", data(9, dtype=torch.int16), 2, 3).refused("dtype")
    for rates in [(0, 8000), (8000, -1), (44100, 5512.5)]:
        yield case("audio.resample", x, *rates).refused("argument")
    yield case("audio.resample", x, 2, 3, 0).refused("argument")
    yield case("audio.resample", x, 2, 3, resampling_method="linear").refused("argument")


@cases
def spectra():
    x, hann = sound(2, 500), torch.hann_window(8)
    yield close("audio.spectrogram", x[:, :20], 0, hann, 8, 4, 8, 2, False).with_strides()
    yield close("audio.spectrogram", x[0], 0, torch.hann_window(262), 262, 200, 262, 1, True)
    yield close("audio.spectrogram", x[0, :20].half(), 0, hann, 8, 4, 8, None, False)
    yield close("audio.mel_spectrogram", x[0]).within(10).with_strides()
    yield close("audio.mel_spectrogram", x[0].double(), n_mels=20).within(1e7)
    yield close("audio.mfcc", x * torch.tensor([[1], [1e-5]]), n_mels=40, n_mfcc=13).within(20).with_strides()
    yield close("audio.create_dct", 3, 128, "ortho").with_strides()
    yield case("audio.spectrogram", x, 0, torch.ones(9), 8, 4, 9, 2, False).refused("argument")
    yield case("audio.spectrogram", x, 0, hann, 8, 4, 6, 2, False).refused("shape")
    yield case("audio.spectrogram", x, 0, hann, 8, 4, 8, 2, "unit").refused("argument")
    yield case("audio.spectrogram", x[:, :4], 0, hann, 8, 4, 8, 2, False).refused("shape")
    yield case("audio.inverse_spectrogram", sound(5, 4), None, 0, hann, 8, 4, 8, False).refused("dtype")
    yield case("audio.mel_spectrogram", x, win_length=401).refused("argument")
    yield case("audio.mel_spectrogram", x, f_min=9000).refused("argument")
    yield case("audio.mel_spectrogram", x[:, :399], center=False).refused("shape")
    yield case("audio.mfcc", x, n_mels=20).refused("argument")
    yield case("audio.melscale_fbanks", 9, 0, 4000, 3, 8000, "area").refused("argument")


@cases
def filters():
    x, b = sound(2, 500), torch.tensor([1, 0.5, 0.25])
    # Unstable filters overflow, and turn to NaN where an infinity meets another or a zero.
    for a in ([1, -3, 0.5], [1, -2, 0], [1, 0, 4], [0, 1, 1]):
        yield close("audio.lfilter", x[0, :200], torch.tensor(a).float(), b).within(10)
    yield close("audio.lfilter", x[0, :200], torch.tensor([1, 2.0]), b[:2], False).within(10)
    for special in (nan, inf):
        yield close("audio.lfilter", x[0, :24].index_fill(0, torch.tensor(13), special), b, b.flip(0))
    yield close("audio.highpass_biquad", x[0], 48000, 38, 0.5).within(30)
    yield close("audio.sliding_window_cmn", x[0, :120].view(20, 6), 7, 1, False, False)
    yield close("audio.sliding_window_cmn", x[0, :120].view(20, 6), 7, 4, True, True)
    yield close("audio.loudness", torch.zeros(1, 20), 25)
    yield case("audio.lfilter", x, b, b[:2]).refused("shape")
    yield case("audio.lfilter", x, b.expand(3, 3), b.expand(3, 3)).refused("shape")
    yield case("audio.lfilter", x, b.double(), b.double()).refused("dtype")
    yield case("audio.loudness", sound(6, 20), 25).refused("shape")
    yield case("audio.loudness", x, 8000).refused("shape")
    yield case("audio.compute_deltas", x, 2).refused("argument")
    yield case("audio.fftconvolve", x, x[0]).refused("shape")
    yield case("audio.fftconvolve", x, x, "circular").refused("argument")


@cases
def levels():
    extremes = torch.tensor([[0, -1, 1e-40, 1, inf, nan]])
    yield close("audio.amplitude_to_DB", extremes, 10, 0, 0)
    yield close("audio.amplitude_to_DB", data(2, 3, dtype=torch.int32), 20, 1, 0, 10)
    yield close("audio.db_to_amplitude", torch.tensor([-inf, 0, 500, nan]), 2, 1)
    yield case("audio.mu_law_encoding", torch.tensor([-1, -0.0, 0, 1, 1.5]), 256)
    yield case("audio.amplitude_to_DB", extremes[0], 10, 0, 0, 80).refused("shape")
