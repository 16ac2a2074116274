"""torchaudio's functions, with the two transforms that stridewise has as functions."""

import torchaudio
from torchaudio.compliance import kaldi  # noqa: F401

db_to_amplitude = torchaudio.functional.DB_to_amplitude


def resample(*args, **kwargs):
    """torchaudio refuses a rate with a fraction by a bare Exception, which the recorder does not know."""
    try:
        return torchaudio.functional.resample(*args, **kwargs)
    except Exception as error:
        raise ValueError(str(error)) from error


def _mel_keywords(window=None, **keywords):
    return keywords if window is None else keywords | {"window_fn": lambda _: window}


def mel_spectrogram(waveform, **keywords):
    return torchaudio.transforms.MelSpectrogram(**_mel_keywords(**keywords)).to(waveform.dtype)(waveform)


def mfcc(waveform, sample_rate=16000, n_mfcc=40, log_mels=False, **keywords):
    transform = torchaudio.transforms.MFCC(sample_rate, n_mfcc, log_mels=log_mels, melkwargs=_mel_keywords(**keywords))
    return transform.to(waveform.dtype)(waveform)


def __getattr__(name):
    return getattr(torchaudio.functional, name)
