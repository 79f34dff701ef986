<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- A master and three hosts behind one link. Each core is a worker. `loadstone platform platform.xml` lists them. -->
<platform version="4.1">
  <zone id="cluster" routing="Full">
    <host id="master" speed="2Gf"/>
    <host id="fast" speed="4Gf" core="2"/>
    <host id="medium" speed="2Gf" core="4"/>
    <host id="slow" speed="1Gf" core="2"/>
    <link id="uplink" bandwidth="1Gbps" latency="200us"/>
    <route src="master" dst="fast"><link_ctn id="uplink"/></route>
    <route src="master" dst="medium"><link_ctn id="uplink"/></route>
    <route src="master" dst="slow"><link_ctn id="uplink"/></route>
  </zone>
</platform>
