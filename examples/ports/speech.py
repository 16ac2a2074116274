"""Whisper's log-mel features of 16 kHz audio."""

import torch
import torch.nn.functional as F
from torchaudio.transforms import MelSpectrogram

RATE = 16000


def log_mel(audio, mels=80, samples=30 * RATE):
    padded = F.pad(audio, [0, samples - len(audio)])
    powers = MelSpectrogram(RATE, n_fft=400, hop_length=160, n_mels=mels, norm="slaney", mel_scale="slaney")(padded)
    levels = powers[..., :-1].clamp(min=1e-10).log10()
    return (torch.maximum(levels, levels.max() - 8) + 4) / 4
