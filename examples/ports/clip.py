"""CLIP's preprocessing: Pillow's bicubic resize, a centre crop, and normalisation."""

from PIL import Image
from torchvision.transforms import CenterCrop, Compose, Normalize, Resize, ToTensor

MEAN = [0.48145466, 0.4578275, 0.40821073]
STD = [0.26862954, 0.26130258, 0.27577711]


def preprocess(rgba, width, height, side=224):
    image = Image.frombytes("RGBA", (width, height), rgba).convert("RGB")
    return Compose([Resize(side, Image.BICUBIC), CenterCrop(side), ToTensor(), Normalize(MEAN, STD)])(image)
