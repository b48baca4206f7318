# Fails unless the file PAGE holds the whole text of the file SAMPLE.
file(READ ${PAGE} page)
file(READ ${SAMPLE} sample)
string(FIND "${page}" "${sample}" position)
if(position EQUAL -1)
  message(FATAL_ERROR "${PAGE} does not show ${SAMPLE} as it is now")
endif()
