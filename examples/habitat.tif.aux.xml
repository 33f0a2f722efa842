<PAMDataset>
  <PAMRasterBand band="1">
    <Metadata>
      <MDI key="STATISTICS_MINIMUM">0.01171875</MDI>
      <MDI key="STATISTICS_MAXIMUM">0.96875</MDI>
      <MDI key="STATISTICS_MEAN">0.42983249038622</MDI>
      <MDI key="STATISTICS_STDDEV">0.22656901088561</MDI>
      <MDI key="STATISTICS_VALID_PERCENT">56.96</MDI>
    </Metadata>
  </PAMRasterBand>
</PAMDataset>
