"""Writes libraries.json: the mel filters and features of librosa and transformers that docs/audio.md promises."""

import base64
import json
from pathlib import Path

import librosa
import numpy as np
from transformers.audio_utils import mel_filter_bank, spectrogram, window_function

sound = np.random.default_rng(0).uniform(-1, 1, 1200).astype(np.float32)
kaldi_filters = mel_filter_bank(257, 80, 20, 8000, 16000, None, "kaldi", triangularize_in_mel_space=True)
kaldi_steps = dict(fft_length=512, power=2, center=False, preemphasis=0.97, remove_dc_offset=True)
kaldi_logs = dict(mel_filters=kaldi_filters, log_mel="log", mel_floor=2**-23)

ANSWERS = {
    "sound": sound,
    "librosa": librosa.filters.mel(sr=22050, n_fft=128, n_mels=12),
    "librosa, htk": librosa.filters.mel(sr=16000, n_fft=100, n_mels=9, fmin=60, fmax=7000, htk=True, norm=None),
    "librosa, spectrogram": librosa.feature.melspectrogram(y=sound, sr=22050),
    "transformers": mel_filter_bank(65, 10, 0, 8000, 16000),
    "transformers, slaney": mel_filter_bank(201, 20, 0, 8000, 16000, "slaney", "slaney"),
    "transformers, kaldi": mel_filter_bank(65, 10, 20, 7600, 16000, None, "kaldi"),
    "transformers, fbank": spectrogram(
        sound, window_function(400, "povey", periodic=False), 400, 160, **kaldi_steps, **kaldi_logs
    ),
}

encoded = {
    name: {"shape": list(array.shape), "bytes": base64.b64encode(array.astype("<f4").tobytes()).decode()}
    for name, array in ANSWERS.items()
}
lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(answer)}" for name, answer in encoded.items())
(Path(__file__).parent / "libraries.json").write_text(f"{{\n{lines}\n}}\n")
