"""The Kaldi features that speaker models take, from 16-bit stereo at 44.1 kHz."""

import torchaudio.functional as F
from torchaudio.compliance import kaldi


def speaker_features(pcm):
    mono = (pcm.view(-1, 2).float() / 32768).mean(1)
    speech = F.resample(mono, 44100, 16000)
    features = kaldi.fbank(speech[None] * 32768, num_mel_bins=80, window_type="hamming")
    return features - features.mean(0)
