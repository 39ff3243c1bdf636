"""Line-by-line scoresheets in files."""
