# Only what we opened. `used` is what the site took from it.
- title: "Keras FAQ"
  url: https://github.com/keras-team/keras-io/blob/01f488dc4842eff792539e6185d1405e709bdd0b/templates/getting_started/faq.md
  checked: 2026-12-25
  used: {en: "The definitions of sample, batch and epoch", fa: "تعریف نمونه، دسته و دوره"}
- title: "PyTorch: DataLoader"
  url: https://pytorch.org/docs/stable/_modules/torch/utils/data/dataloader.html
  checked: 2026-12-25
  used: {en: "What `drop_last` and a loader's length mean", fa: "معنای `drop_last` و طول بارگذار"}
- title: "Accelerate: gradient accumulation"
  url: https://huggingface.co/docs/accelerate/usage_guides/gradient_accumulation
  checked: 2026-12-25
  used: {en: "The usual accumulation loop", fa: "حلقهٔ رایج انباشت گرادیان"}
- title: "Lightning: gradient accumulation"
  url: https://lightning.ai/docs/pytorch/stable/_sources/common/gradient_accumulation.rst.txt
  checked: 2026-12-25
  used: {en: "The effective batch size on several devices", fa: "اندازهٔ دستهٔ مؤثر روی چند دستگاه"}
- title: "nanoGPT: GPT-2 training configuration"
  url: https://github.com/karpathy/nanoGPT/blob/1b407258d97f594886bf335e758ebdccb0c0ee26/config/train_gpt2.py
  checked: 2026-12-25
  used: {en: "Tokens in an update, and in the whole schedule", fa: "تعداد توکن هر به‌روزرسانی و کل آموزش"}
- title: "nanoGPT: OpenWebText"
  url: https://github.com/karpathy/nanoGPT/blob/0f0c5d93995463e54def274830b586997bf2ae12/data/openwebtext/readme.md
  checked: 2026-12-25
  used: {en: "The size of the training set", fa: "اندازهٔ دادهٔ آموزش"}
- title: "TinyLlama"
  url: https://github.com/jzhang38/TinyLlama/blob/026587c0fbc5cf756eba92e0220566550df66ca7/README.md
  checked: 2026-12-25
  used: {en: "Tokens at its checkpoints, and its epochs", fa: "تعداد توکن در چک‌پوینت‌ها و تعداد دوره‌ها"}
