"""Kaldi's features. Record this with a Python that has torchaudio."""

from kit import *

WINDOWS = ["povey", "hamming", "hanning", "rectangular", "blackman"]

operands(speech="sw.pad(plain.float().flatten(), [0, 400]).unsqueeze(0)")


def flags(g, *names):
    return {name: g.chance() for name in names if g.chance()}


def draw_features(g, **keywords):
    is_small = g.budget < 100
    rate = g.pick(1000, 1200) if is_small else g.pick(8000, 16000, 22050)
    shape = [g.pick(1, 2), rate * 32 // 1000 + g.integer(0, g.budget // 2)]
    x = g.laid_out(shape, lambda sizes: (torch.rand(sizes) - 0.3) * g.pick(1, 32768))
    require(x.stride(1) != 0)
    keywords |= dict(sample_frequency=rate, num_mel_bins=g.integer(4, 6 if is_small else 23))
    keywords |= flags(g, "htk_compat", "raw_energy", "remove_dc_offset", "round_to_power_of_two", "snip_edges")
    keywords |= flags(g, "subtract_mean", "use_energy")
    keywords |= g.some(frame_length=g.pick(20, 32), frame_shift=g.pick(12.5, 40), channel=shape[0] - 1)
    keywords |= g.some(window_type=g.pick(*WINDOWS), blackman_coeff=0.45, preemphasis_coefficient=g.pick(0, 0.5))
    keywords |= g.some(low_freq=60, high_freq=g.pick(-30, 480), energy_floor=g.pick(0, 50), dither=g.pick(0, 0.1, -1))
    if g.chance(0.3):
        keywords |= dict(vtln_warp=g.pick(0.9, 1.1), vtln_high=g.pick(-100, 400), **g.some(vtln_low=80))
    return call(x, **keywords)


def on_contiguous(name, x, **keywords):
    """Without snip_edges, torchaudio reads its padded copy with the stride of the original."""
    return callable_of(name)(x.contiguous(), **keywords)


def kaldi(name, keywords, samples):
    sweep = [[f"audio.kaldi.{name}(speech)", f"torchaudio.compliance.kaldi.{name}(speech)"]]
    draw = lambda g: draw_features(g, **keywords(g))
    op(f"audio.kaldi.{name}", draw, SUMMED, within=5, seeded=True, by=on_contiguous, samples=samples, sweep=sweep)


kaldi("fbank", lambda g: flags(g, "use_log_fbank", "use_power"), 24)
kaldi("mfcc", lambda g: dict(num_ceps=g.integer(1, 4), **g.some(cepstral_lifter=g.pick(0, 5))), 12)


@cases
def features():
    x = data(1, 900, low=-3000, high=3000)
    yield close("audio.kaldi.fbank", x, num_mel_bins=80).within(10)
    yield close("audio.kaldi.fbank", x.double(), snip_edges=False, use_energy=True, dither=1).within(1e7)
    yield close("audio.kaldi.mfcc", x).within(50)
    # Enough frames that the dither takes several draws, of which the last is ragged.
    many = dict(sample_frequency=1000, frame_length=9, frame_shift=1, num_mel_bins=4)
    yield close("audio.kaldi.mfcc", x[:, :540], **many, num_ceps=1, dither=3000).within(10)
    yield close("audio.kaldi.fbank", torch.zeros(1, 400), use_energy=True, energy_floor=0)
    yield case("audio.kaldi.fbank", x, min_duration=1)
    yield case("audio.kaldi.fbank", x[0]).refused("shape")
    yield case("audio.kaldi.fbank", x[:, :399]).refused("shape")
    yield case("audio.kaldi.fbank", x, channel=1).refused("index")
    yield case("audio.kaldi.fbank", x, frame_shift=0).refused("argument")
    yield case("audio.kaldi.fbank", x, sample_frequency=22050, round_to_power_of_two=False).refused("argument")
    yield case("audio.kaldi.fbank", x, high_freq=9000).refused("argument")
    yield case("audio.kaldi.fbank", x, vtln_warp=1.1, vtln_low=10).refused("argument")
    yield case("audio.kaldi.fbank", x, preemphasis_coefficient=2).refused("argument")
    yield case("audio.kaldi.mfcc", x, num_ceps=24).refused("argument")
