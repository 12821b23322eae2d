# scripts/listing and the checks on misuse rely on GNU as.
if with_sve and not apple and cc.get_id() == 'gcc' and get_option('b_sanitize') == 'none'
  test('assembly is readable', find_program('python3'),
       args: ['-B', files('readable.py')], env: {'ARCHIVE': liba64k.full_path()},
       depends: liba64k, suite: 'assembly', timeout: 120)
endif
