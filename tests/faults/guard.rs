//! Catches panics, and ends the run if a case hangs or takes too much memory.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    panic::{self, AssertUnwindSafe},
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

/// For one case, beyond what was held before it.
const MOST_BYTES: usize = 256 << 20;
/// Far more than any case takes, so that a busy machine trips nothing.
const PATIENCE: Duration = Duration::from_secs(90);

static HELD: AtomicUsize = AtomicUsize::new(0);
static CEILING: AtomicUsize = AtomicUsize::new(usize::MAX);
static IS_OVER: AtomicBool = AtomicBool::new(false);
static CASE: Mutex<Option<(Instant, LastWords)>> = Mutex::new(None);
static PANIC: Mutex<Option<Fault>> = Mutex::new(None);

type LastWords = Box<dyn FnOnce(&Fault) + Send>;

#[derive(Default)]
pub struct Fault {
    /// The line that panicked, or the limit that was passed.
    pub place: String,
    pub message: String,
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if HELD.fetch_add(layout.size(), Relaxed) + layout.size() > CEILING.load(Relaxed) {
            // An allocator must not unwind, so it waits for the watchdog.
            CEILING.store(usize::MAX, Relaxed);
            IS_OVER.store(true, Relaxed);
            thread::sleep(Duration::MAX);
        }
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

pub fn start() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if CASE.lock().unwrap().is_none() || std::env::var_os("FLANEUR_TRACE").is_some() {
            usual(info);
        }
        let place = info.location().map(ToString::to_string).unwrap_or_default();
        *PANIC.lock().unwrap() = Some(Fault { place, message: info.to_string() });
    }));
    thread::spawn(|| {
        loop {
            thread::sleep(Duration::from_millis(200));
            let is_over = IS_OVER.load(Relaxed);
            let lost = CASE.lock().unwrap().take_if(|case| is_over || case.0.elapsed() > PATIENCE);
            if let Some((_, last_words)) = lost {
                let place = if is_over { "runaway allocation" } else { "hang" }.to_owned();
                last_words(&Fault { message: place.clone(), place });
                std::process::exit(1);
            }
        }
    });
}

/// `last_words` are called if the case cannot be returned from.
pub fn watch<T>(
    case: impl FnOnce() -> T,
    last_words: impl FnOnce(&Fault) + Send + 'static,
) -> Result<T, Fault> {
    *CASE.lock().unwrap() = Some((Instant::now(), Box::new(last_words)));
    CEILING.store(HELD.load(Relaxed) + MOST_BYTES, Relaxed);
    let outcome = panic::catch_unwind(AssertUnwindSafe(case));
    CEILING.store(usize::MAX, Relaxed);
    *CASE.lock().unwrap() = None;
    outcome.map_err(|_| PANIC.lock().unwrap().take().unwrap_or_default())
}
